#!lua flags=no-writes
-- Returns a page of the intents that were last touched over `leastAgeMs` ago, as { intent, age in ms } each.
local leastAgeMs, offset, most = unpack(ARGV)
--@include clock

local found, reply = redis.call('ZRANGE', KEYS[1], '-inf', int(now - leastAgeMs), 'BYSCORE', 'LIMIT', offset, most, 'WITHSCORES'), {}
for at = 1, #found, 2 do reply[#reply + 1] = { found[at], now - found[at + 1] } end
return reply
