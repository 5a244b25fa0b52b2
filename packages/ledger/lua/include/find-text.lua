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

-- Adds those of `entries` whose text has every term to `kept`.
local function keepMatching(kept, entries, terms)
  -- In batches, as a segment outgrows its size while Redis's clock has been set back.
  for first = 1, #entries, 1000 do
    for at, text in ipairs(redis.call('HMGET', textsKey, unpack(entries, first, math.min(#entries, first + 999)))) do
      local matches = text
      for _, term in ipairs(terms) do matches = matches and string.find(text, '-' .. term, 1, true) end
      if matches then kept[#kept + 1] = entries[first + at - 1] end
    end
  end
  return kept
end

-- Entries before `cursor` that have all terms, in no order: all of them back to the cursor that is returned too.
local function findByText(terms, cursor)
  local MOST_SEGMENTS, MOST_READ, ENOUGH = 200, 1500, 100
  local found, read, since = {}, 0, ''
  for _, segment in ipairs(segmentsFrom(cursor == '' and '+' or '(' .. cursor, MOST_SEGMENTS)) do
    since = segment
    local from, to = rarestRange(phrasesKey(since), terms)
    if from then
      local entries, seen, isWhole = {}, {}, cursor == '' or read > 0
      for _, posting in ipairs(redis.call('ZRANGE', phrasesKey(since), from, to, 'BYLEX')) do
        local entry = string.sub(posting, string.find(posting, ' ', 1, true) + 1)
        if not seen[entry] and (isWhole or entry < cursor) then seen[entry], entries[#entries + 1] = true, entry end
        read = read + 1
      end
      keepMatching(found, entries, terms)
      if #found >= ENOUGH or read >= MOST_READ then break end
    end
  end
  return found, since
end
