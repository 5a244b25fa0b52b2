#!lua flags=allow-oom
-- Forgets workers that have been silent for `silentMs`, each as one event of its fleet. After a gap in these calls,
-- which may have been an outage of Redis, workers get that long again to report. Returns their descriptions.
local silentMs, decayMs = tonumber(ARGV[1]), tonumber(ARGV[2])
--@include fleet

local watch = base .. ':watch'
local times = redis.call('HMGET', watch, 'at', 'since')
local since = times[1] and now - times[1] < silentMs / 2 and tonumber(times[2]) or now
redis.call('HSET', watch, 'at', int(now), 'since', int(since))
local removed = {}
if now - since < silentMs then return removed end

for at, id in ipairs(redis.call('ZRANGE', base .. ':seen', '-inf', int(now - silentMs), 'BYSCORE', 'LIMIT', 0, 100)) do
  removed[at] = redis.call('HGET', base, id)
  local worker = cjson.decode(removed[at])
  addExposure(worker.fleet, 0, 1, decayMs)
  countReclaim(worker.fleet, 'death')
  forgetWorker(id, worker)
end
return removed
