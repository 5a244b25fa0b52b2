#!lua flags=allow-oom
-- Asks a worker to drain. Returns { description, time last seen }, or nothing if there is no such worker.
local id = ARGV[1]

local description = redis.call('HGET', KEYS[1], id)
if not description then return {} end
redis.call('SADD', KEYS[1] .. ':drain', id)
return { description, redis.call('ZSCORE', KEYS[1] .. ':seen', id) }
