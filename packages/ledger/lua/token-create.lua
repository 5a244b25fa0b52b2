#!lua
-- Stores a token, given as the JSON of its id, digest, name and role. At the limit, the oldest that no longer works
-- makes room. Returns { 'ok', the token as stored, which a replay finds there }, { 'missing' } or { 'too_many' }.
local team, token, lifeMs, most, mustExist = ARGV[1], cjson.decode(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4]), ARGV[5]
--@include teams

local rules, text = readRules(team)
if rules.deleted or (text == '' and mustExist == '1') then return { 'missing' } end
local tokensKey = base .. ':tokens:' .. team
local stored = redis.call('HGET', tokensKey, token.id)
if stored then return { 'ok', stored } end

if redis.call('HLEN', tokensKey) >= most then
  local oldest
  for _, other in ipairs(redis.call('HVALS', tokensKey)) do
    other = cjson.decode(other)
    local isDead = other.revokedAt or (other.expiresAt and other.expiresAt <= now)
    if isDead and (not oldest or other.createdAt < oldest.createdAt) then oldest = other end
  end
  if not oldest then return { 'too_many' } end
  redis.call('HDEL', tokensKey, oldest.id)
  redis.call('HDEL', base .. ':tokens', oldest.digest)
end
token.createdAt, token.expiresAt = now, lifeMs and now + lifeMs
stored = cjson.encode(token)
redis.call('HSET', tokensKey, token.id, stored)
redis.call('HSET', base .. ':tokens', token.digest, team .. ' ' .. token.id)
return { 'ok', stored }
