#!lua flags=allow-oom
-- Returns the next `most` schedules of a round through the roster, as { schedule, filed revision } each. One that has
-- lost its place in the timetable becomes due.
local most = tonumber(ARGV[1])
--@include clock
local place = KEYS[1] .. ':patrol'

local page = redis.call('ZRANGE', KEYS[1] .. ':names', '(' .. (redis.call('GET', place) or ''), '+', 'BYLEX', 'LIMIT', 0, most)
if #page == most then redis.call('SET', place, page[most]) else redis.call('DEL', place) end
for at, path in ipairs(page) do
  redis.call('ZADD', KEYS[1] .. ':due', 'NX', int(now), path)
  page[at] = { path, string.match(redis.call('HGET', KEYS[1], path) or '0', '^%d+') }
end
return page
