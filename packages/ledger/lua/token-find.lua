#!lua flags=no-writes
-- Returns { team, token, the team's rules or '' } for the digest of a token that works, and otherwise nothing.
--@include teams

local team, id = string.match(redis.call('HGET', base .. ':tokens', ARGV[1]) or '', '^(%S+) (%S+)$')
if not team then return {} end
local text = redis.call('HGET', base .. ':tokens:' .. team, id)
local expiresAt = cjson.decode(text).expiresAt
if expiresAt and expiresAt <= now then return {} end
return { team, text, redis.call('HGET', base, team) or '' }
