#!lua flags=allow-oom
-- Returns up to `most` due members of a set that is sorted by due time, and puts them off by `againInMs`. So callers
-- share the work, and the members that a dead caller had taken become due again.
local most, againInMs = unpack(ARGV)
--@include clock

local due = redis.call('ZRANGE', KEYS[1], '-inf', int(now), 'BYSCORE', 'LIMIT', 0, most)
for _, member in ipairs(due) do redis.call('ZADD', KEYS[1], int(now + againInMs), member) end
return due
