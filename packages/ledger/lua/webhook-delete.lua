#!lua flags=allow-oom
-- Deletes a webhook, if it exists, and the events that wait for it. With `secret`, only if that is still its secret.
local name, secret = unpack(ARGV)
--@include webhooks

if secret ~= '' and redis.call('HGET', keyOf('state', name), 'secret') ~= secret then return 'ok' end
redis.call('HDEL', base, name)
redis.call('UNLINK', keyOf('state', name), keyOf('due', name), keyOf('bodies', name), keyOf('tries', name))
return 'ok'
