#!lua flags=no-writes
-- Returns { when the first member of a sorted set of due times is due, Redis's time }, or nothing if it is empty.
--@include clock

local first = redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')
return first[2] and { tonumber(first[2]), now } or {}
