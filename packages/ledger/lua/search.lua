#!lua flags=no-writes
-- One step of a search, newest first, through at most `most` entries before `cursor`. `groups` is a JSON list of lists
-- of facets: an entry must be in some facet of every group. `terms` is a JSON list of what its text must hold.
-- Returns { the cursor to go on from or '', entries }.
local groups, cursor, most, terms = cjson.decode(ARGV[1]), ARGV[2], tonumber(ARGV[3]), cjson.decode(ARGV[4])
--@include facets
--@include find-text

local smallest, least
for _, group in ipairs(groups) do
  local size = 0
  for _, facet in ipairs(group) do size = size + redis.call('ZCARD', facetKey(facet)) end
  if not least or size < least then smallest, least = group, size end
end

local entries, goOnFrom = {}, ''
-- The search starts from the text index, unless the smallest facet is quickly read whole: in two steps, or in ten if
-- that facet rules most jobs out.
local isByText = #terms > 0 and least > math.max(2 * most, math.min(10 * most, redis.call('ZCARD', facetKey('all')) / 4))
if isByText then
  entries, goOnFrom = findByText(terms, cursor)
else
  for _, facet in ipairs(smallest) do
    local from = cursor == '' and '+' or '(' .. cursor
    for _, entry in ipairs(redis.call('ZRANGE', facetKey(facet), from, '-', 'BYLEX', 'REV', 'LIMIT', 0, most)) do
      entries[#entries + 1] = entry
    end
  end
end
if isByText or #smallest > 1 then table.sort(entries, function(a, b) return a > b end) end
cursor = entries[most] or goOnFrom
entries = { unpack(entries, 1, math.min(most, #entries)) }

for _, group in ipairs(groups) do
  if (isByText or group ~= smallest) and #entries > 0 then
    local found, kept = {}, {}
    for _, facet in ipairs(group) do
      for at, score in ipairs(redis.call('ZMSCORE', facetKey(facet), unpack(entries))) do found[at] = found[at] or score end
    end
    for at, entry in ipairs(entries) do
      if found[at] then kept[#kept + 1] = entry end
    end
    entries = kept
  end
end
if #terms > 0 and not isByText then entries = keepMatching(entries, terms) end
return { cursor, entries }
