#!lua
-- Stores a webhook. It takes `secret` if it has none, or if `rotation` is given and is not the one that it last had.
-- Returns { 'created' or 'changed', its secret }, or { 'too_many' }.
local name, hook, secret, rotation, most = unpack(ARGV)
--@include webhooks

local isNew, stateKey = redis.call('HEXISTS', base, name) == 0, keyOf('state', name)
if isNew and redis.call('HLEN', base) >= tonumber(most) then return { 'too_many' } end
redis.call('HSET', base, name, hook)
if isNew or (rotation ~= '' and rotation ~= redis.call('HGET', stateKey, 'rotation')) then
  redis.call('HSET', stateKey, 'secret', secret, 'rotation', rotation)
end
return { isNew and 'created' or 'changed', redis.call('HGET', stateKey, 'secret') }
