#!lua flags=allow-oom
-- Revokes a token. Returns it as stored, or nothing if there is none.
local team, id = unpack(ARGV)
--@include teams

local text = redis.call('HGET', base .. ':tokens:' .. team, id)
if not text then return false end
local token = cjson.decode(text)
token.revokedAt = token.revokedAt or now
text = cjson.encode(token)
redis.call('HDEL', base .. ':tokens', token.digest)
redis.call('HSET', base .. ':tokens:' .. team, id, text)
return text
