#!lua flags=allow-oom
-- Records a call as 'begun' or 'done', or takes out one that was 'refused'. All tries of a call have one `id`, and
-- what is done stays done. KEYS[1] maps ids to "STEP JSON"; :all and :team:NAME order them by time in microseconds.
local id, team, step, entry, most = unpack(ARGV)
--@include clock
local base = KEYS[1]
local all, own = base .. ':all', base .. ':team:' .. team

local function remove(gone)
  redis.call('HDEL', base, gone)
  redis.call('ZREM', all, gone)
  redis.call('ZREM', own, gone)
end

local stored = redis.call('HGET', base, id)
if stored and string.sub(stored, 1, 4) == 'done' then return 'ok' end
if step == 'refused' then
  remove(id)
  return 'ok'
end
redis.call('HSET', base, id, step .. ' ' .. entry)
if not stored then
  local at = int(time[1] * 1000000 + time[2])
  redis.call('ZADD', all, at, id)
  redis.call('ZADD', own, at, id)
end
-- A call that is yet to be refused must not cost an older entry its place.
if step == 'done' then
  local excess = math.min(10, redis.call('ZCARD', own) - most)
  for _, oldest in ipairs(excess > 0 and redis.call('ZRANGE', own, 0, excess - 1) or {}) do remove(oldest) end
end
return 'ok'
