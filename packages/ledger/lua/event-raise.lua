#!lua flags=allow-oom
-- Queues an event for each webhook that asks for it, and counts it under `series`, unless it was raised in the last
-- `quietMs`. Returns the number of deliveries that it queued.
local id, kind, team, body, series, quietMs, mostPending = unpack(ARGV)
--@include webhooks
local MOST_SERIES = 1000

local seen = base .. ':seen'
local stale = math.min(100, redis.call('ZCOUNT', seen, '-inf', int(now)))
if stale > 0 then redis.call('ZPOPMIN', seen, stale) end
if tonumber(redis.call('ZSCORE', seen, id) or 0) > now then return 0 end
redis.call('ZADD', seen, int(now + quietMs), id)

if series ~= '' then
  redis.call('HINCRBY', base .. ':tally', series, 1)
  if redis.call('ZADD', base .. ':latest', int(now), series) == 1 and redis.call('ZCARD', base .. ':latest') > MOST_SERIES then
    redis.call('HDEL', base .. ':tally', redis.call('ZPOPMIN', base .. ':latest')[1])
  end
end

local hooks, queued = redis.call('HGETALL', base), 0
for at = 1, #hooks, 2 do
  local name, hook = hooks[at], cjson.decode(hooks[at + 1])
  local isWanted = false
  for _, wanted in ipairs(hook.events) do isWanted = isWanted or wanted == kind end
  if isWanted and (not hook.team or hook.team == team) then
    if redis.call('ZCARD', keyOf('due', name)) >= tonumber(mostPending) then
      redis.call('HINCRBY', keyOf('state', name), 'dropped', 1)
    else
      redis.call('HSET', keyOf('bodies', name), id, body)
      queued = queued + redis.call('ZADD', keyOf('due', name), 'NX', int(now), id)
    end
  end
end
return queued
