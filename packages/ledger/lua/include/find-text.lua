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

-- Entries before `cursor` that may have all terms, in no order: all of those back to the cursor that is returned too.
local function findCandidates(terms, cursor, enough)
  local MOST_SEGMENTS = 200
  local entries, seen, since = {}, {}, ''
  for _, segment in ipairs(segmentsFrom(cursor == '' and '+' or '(' .. cursor, MOST_SEGMENTS)) do
    since = segment
    local from, to = rarestRange(phrasesKey(since), terms)
    for _, posting in ipairs(from and redis.call('ZRANGE', phrasesKey(since), from, to, 'BYLEX') or {}) do
      local entry = string.sub(posting, string.find(posting, ' ', 1, true) + 1)
      if not seen[entry] and (cursor == '' or entry < cursor) then seen[entry], entries[#entries + 1] = true, entry end
    end
    if #entries >= enough then break end
  end
  return entries, since
end

local function keepMatching(entries, terms)
  local kept = {}
  for at, text in ipairs(#entries > 0 and redis.call('HMGET', textsKey, unpack(entries)) or {}) do
    local matches = text
    for _, term in ipairs(terms) do matches = matches and string.find(text, '-' .. term, 1, true) end
    if matches then kept[#kept + 1] = entries[at] end
  end
  return kept
end
