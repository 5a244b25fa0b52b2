#!lua flags=allow-oom
-- A worker signs off. `events` is 1 if it was reclaimed and lost work, and 0 otherwise. `cause` may be empty.
local id, events, decayMs, cause = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
--@include fleet

local description = redis.call('HGET', base, id)
if not description then return 'ok' end
local worker = cjson.decode(description)
addExposure(worker.fleet, math.max(0, now - redis.call('ZSCORE', base .. ':seen', id)), events, decayMs)
if cause ~= '' then countReclaim(worker.fleet, cause) end
forgetWorker(id, worker)
return 'ok'
