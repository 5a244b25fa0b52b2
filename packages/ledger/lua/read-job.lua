#!lua flags=no-writes
-- Returns the job's fields named in ARGV, Redis's time, the end of its first backoff, and its latest errors.
--@include clock
local base = KEYS[1]
local first = redis.call('ZRANGE', base .. ':waiting', 0, 0, 'WITHSCORES')
return { redis.call('HMGET', base, unpack(ARGV)), now, tonumber(first[2] or 0), redis.call('LRANGE', base .. ':errors', 0, -1) }
