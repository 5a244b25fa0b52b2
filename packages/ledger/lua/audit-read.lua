#!lua flags=no-writes
-- Returns up to `most` entries of a team, or of all with '', from before `cursor`, newest first, as { time, entry }.
local team, cursor, most = unpack(ARGV)

local order = KEYS[1] .. (team == '' and ':all' or ':team:' .. team)
local from = cursor == '' and '+inf' or '(' .. cursor
local found, reply = redis.call('ZRANGE', order, from, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, most, 'WITHSCORES'), {}
for at = 1, #found, 2 do reply[#reply + 1] = { found[at + 1], redis.call('HGET', KEYS[1], found[at]) } end
return reply
