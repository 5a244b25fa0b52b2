--@include segments
local find, sub, byte = string.find, string.sub, string.byte

local function keepMatching(entries, terms)
  local kept = {}
  for at, text in ipairs(#entries > 0 and redis.call('HMGET', textsKey, unpack(entries)) or {}) do
    local matches = text
    for term = 1, #terms do matches = matches and find(text, terms[term], 1, true) end
    if matches then kept[#kept + 1] = entries[at] end
  end
  return kept
end

-- The places of the lines that have all terms, and the number of turns taken. The terms take turns, and each skips to
-- the next line that has it, so the rarest term decides how fast the scan is.
local function scan(lines, terms)
  local ZEROS = 1111 * byte('0')
  local places, first, tab, agreed, turns, count = {}, 1, 0, 0, 0, #terms
  while true do
    local at = find(lines, terms[turns % count + 1], first, true)
    turns = turns + 1
    if not at then return places, turns end
    if at > tab then
      tab, agreed = find(lines, '\t', at, true), 0
      local thousands, hundreds, tens, ones = byte(lines, tab + 1, tab + 4)
      first = tab - (1000 * thousands + 100 * hundreds + 10 * tens + ones - ZEROS)
    end
    agreed = agreed + 1
    if agreed == count then
      first = find(lines, '\n', tab, true) + 1
      places[#places + 1] = tonumber(sub(lines, tab + 5, first - 2))
    end
  end
end

-- Entries before `cursor` that have all terms, in no order: all of them back to the cursor that is returned too.
local function findByText(terms, cursor)
  -- A turn takes about as long as reading TURN_BYTES.
  local MOST_SEGMENTS, MOST_BYTES, TURN_BYTES, ENOUGH = 300, 2 ^ 21, 150, 100
  local found, bytes, since = {}, 0, ''
  for _, segment in ipairs(segmentsFrom(cursor == '' and '+' or '(' .. cursor, MOST_SEGMENTS)) do
    since = segment
    local lines = redis.call('GET', linesKey(since)) or ''
    local places, turns = scan(lines, terms)
    local entries = #places > 0 and redis.call('GET', entriesKey(since)) or ''
    for _, place in ipairs(places) do
      local entry = sub(entries, place, find(entries, '\n', place, true) - 1)
      if cursor == '' or entry < cursor then found[#found + 1] = entry end
    end
    bytes = bytes + #lines + #entries + TURN_BYTES * turns
    if #found >= ENOUGH or bytes >= MOST_BYTES then break end
  end
  return found, since
end
