#!lua flags=allow-oom
-- A worker signs off. `events` is 1 if it was reclaimed and lost work, and 0 otherwise.
local id, events, decayMs = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
--@include fleet

local description = redis.call('HGET', base, id)
if not description then return 'ok' end
local worker = cjson.decode(description)
addExposure(worker.fleet, math.max(0, now - redis.call('ZSCORE', base .. ':seen', id)), events, decayMs)
forgetWorker(id, worker)
return 'ok'
