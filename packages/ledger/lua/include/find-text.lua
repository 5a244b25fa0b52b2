--@include phrases
-- The range of the term that the fewest phrases of a segment begin with, or nothing if one of them has none.
local function rarestRange(key, terms)
  local least, from, to
  for _, term in ipairs(terms) do
    local first = '[' .. string.sub(term, 1, PHRASE_BYTES)
    local count = redis.call('ZLEXCOUNT', key, first, first .. '\255')
    if count == 0 then return end
    if not least or count < least then least, from, to = count, first, first .. '\255' end
  end
  return from, to
end

-- Adds those of `entries` whose text has every term to `kept`, once each. A search can put thousands through here.
local function keepMatching(kept, entries, terms)
  local find, words, seen = string.find, {}, {}
  for at, term in ipairs(terms) do words[at] = '-' .. term end
  -- In batches, as a segment outgrows its size while Redis's clock has been set back.
  for first = 1, #entries, 1000 do
    local texts = redis.call('HMGET', textsKey, unpack(entries, first, math.min(#entries, first + 999)))
    for at = 1, #texts do
      local entry, matches = entries[first + at - 1], texts[at]
      for word = 1, #words do matches = matches and find(texts[at], words[word], 1, true) end
      if matches and not seen[entry] then seen[entry], kept[#kept + 1] = true, entry end
    end
  end
  return kept
end

-- Entries before `cursor` that have all terms, in no order: all of them back to the cursor that is returned too.
local function findByText(terms, cursor)
  local MOST_SEGMENTS, MOST_READ, ENOUGH = 200, 1500, 100
  local found, read, since, find, sub = {}, 0, '', string.find, string.sub
  for _, segment in ipairs(segmentsFrom(cursor == '' and '+' or '(' .. cursor, MOST_SEGMENTS)) do
    since = segment
    local from, to = rarestRange(phrasesKey(since), terms)
    if from then
      local entries, size, isWhole = redis.call('ZRANGE', phrasesKey(since), from, to, 'BYLEX'), 0, cursor == '' or read > 0
      -- Each posting gives way to its entry, in the same list.
      for at = 1, #entries do
        local entry = sub(entries[at], find(entries[at], ' ', 1, true) + 1)
        entries[at], read = nil, read + 1
        if isWhole or entry < cursor then entries[size + 1], size = entry, size + 1 end
      end
      keepMatching(found, entries, terms)
      if #found >= ENOUGH or read >= MOST_READ then break end
    end
  end
  return found, since
end
