#!lua flags=allow-oom
-- Takes a deleted team's entries, up to the time `upTo`, out of the log under the team's name. The admin still finds them
-- in :all. :deleted:NAME orders them, and keeps the latest `most`. Returns 1 if there are more to take.
local team, upTo, most = ARGV[1], ARGV[2], tonumber(ARGV[3])
local PAGE, base = 1000, KEYS[1]
local own, deleted = base .. ':team:' .. team, base .. ':deleted:' .. team

local found = redis.call('ZRANGE', own, '-inf', upTo, 'BYSCORE', 'LIMIT', 0, PAGE, 'WITHSCORES')
for at = 1, #found, 2 do
  redis.call('ZADD', deleted, found[at + 1], found[at])
  redis.call('ZREM', own, found[at])
end
local excess = redis.call('ZCARD', deleted) - most
for _, oldest in ipairs(excess > 0 and redis.call('ZRANGE', deleted, 0, excess - 1) or {}) do
  redis.call('HDEL', base, oldest)
  redis.call('ZREM', base .. ':all', oldest)
  redis.call('ZREM', deleted, oldest)
end
return #found == 2 * PAGE and 1 or 0
