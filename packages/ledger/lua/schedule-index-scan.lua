#!lua flags=allow-oom
-- Returns the next `most` schedules of a round through the index, as { schedule, listed revision } each. A schedule that
-- is missing from :due becomes due now. `cursorKey` holds where the round goes on.
local most = tonumber(ARGV[1])
--@include clock
local cursorKey = KEYS[1] .. ':patrol'

local page = redis.call('ZRANGE', KEYS[1] .. ':names', '(' .. (redis.call('GET', cursorKey) or ''), '+', 'BYLEX', 'LIMIT', 0, most)
if #page == most then redis.call('SET', cursorKey, page[most]) else redis.call('DEL', cursorKey) end
for at, path in ipairs(page) do
  redis.call('ZADD', KEYS[1] .. ':due', 'NX', int(now), path)
  page[at] = { path, string.match(redis.call('HGET', KEYS[1], path) or '0', '^%d+') }
end
return page
