#!lua flags=allow-oom
-- Deletes a team and its tokens. Returns 'ok', 'missing', or 'busy' if it has live jobs.
local team = ARGV[1]
--@include teams
--@include fence

if redis.call('HEXISTS', base, team) == 0 then return 'missing' end
if readRules(team).deleted then return 'ok' end
if redis.call('EXISTS', base .. ':shares:' .. team) == 1 then return 'busy' end
for _, text in ipairs(redis.call('HVALS', base .. ':tokens:' .. team)) do
  redis.call('HDEL', base .. ':tokens', cjson.decode(text).digest)
end
redis.call('UNLINK', base .. ':tokens:' .. team)
redis.call('HSET', base, team, cjson.encode({ deleted = true, tasks = '', deletedAt = int(fenceNow()) }))
return 'ok'
