#!lua flags=no-writes
-- Finds up to `most` units that have checkpoints, in order, from index `from` on.
-- Returns { their indexes, the index to go on from or -1 }. It can find none and still not be at the end.
local from, most = tonumber(ARGV[1]), tonumber(ARGV[2])
--@include job
--@include checkpoints
local MOST_LOOKED_AT = 2000

local found = {}
if redis.call('HLEN', checkpointsKey) <= MOST_LOOKED_AT then
  for _, index in ipairs(redis.call('HKEYS', checkpointsKey)) do
    if tonumber(index) >= from then found[#found + 1] = tonumber(index) end
  end
  table.sort(found)
  return { { unpack(found, 1, math.min(most, #found)) }, found[most + 1] or -1 }
end

local index = from
while index < math.min(job.cursor, from + MOST_LOOKED_AT) and #found < most do
  if redis.call('HEXISTS', checkpointsKey, int(index)) == 1 then found[#found + 1] = index end
  index = index + 1
end
return { found, index < job.cursor and index or -1 }
