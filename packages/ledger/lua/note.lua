#!lua
-- Stores an attempt's progress or the tail of its output, under its fence. Returns 'ok' or 'revoked'.
--@include fenced
local kind, text = ARGV[4], ARGV[5]
local MOST_UNITS = 10000

-- Each kind is kept for the units that wrote last.
local notes, order = KEYS[1] .. ':' .. kind, KEYS[1] .. ':' .. kind .. '-order'
redis.call('HSET', notes, index, text)
redis.call('ZADD', order, ARGV[3], index)
if redis.call('ZCARD', order) > MOST_UNITS then redis.call('HDEL', notes, redis.call('ZPOPMIN', order)[1]) end
return 'ok'
