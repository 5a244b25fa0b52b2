#!lua flags=allow-oom
-- Ends one try. With no `fault` the event is delivered; with one it is due again in `retryInMs`, or without that, dropped.
local name, id, fault, retryInMs = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
--@include webhooks

if not redis.call('ZSCORE', keyOf('due', name), id) then return 'ok' end
redis.call('HSET', keyOf('state', name), 'error', fault)
if retryInMs then
  redis.call('ZADD', keyOf('due', name), int(now + retryInMs), id)
else
  for _, kind in ipairs({ 'bodies', 'tries' }) do redis.call('HDEL', keyOf(kind, name), id) end
  redis.call('ZREM', keyOf('due', name), id)
  redis.call('HINCRBY', keyOf('state', name), fault == '' and 'delivered' or 'dropped', 1)
end
return 'ok'
