#!lua flags=allow-oom
-- Deletes a webhook, if it exists, and the events that wait for it.
local name = ARGV[1]
--@include webhooks

redis.call('HDEL', base, name)
redis.call('UNLINK', keyOf('state', name), keyOf('due', name), keyOf('bodies', name), keyOf('tries', name))
return 'ok'
