#!lua flags=allow-oom
-- Returns up to `most` members of a timetable that are due, and puts them off by `againInMs`. So callers share the
-- work, and what a caller that dies had taken comes round again.
local most, againInMs = unpack(ARGV)
--@include clock

local due = redis.call('ZRANGE', KEYS[1], '-inf', int(now), 'BYSCORE', 'LIMIT', 0, most)
for _, member in ipairs(due) do redis.call('ZADD', KEYS[1], int(now + againInMs), member) end
return due
