#!lua flags=allow-oom
-- A worker's heartbeat. `names` maps each of its tasks to the exclusive name that it declares, or to ''.
-- Returns { 1 if it was asked to drain, its fleet's hours, its fleet's events }.
local id, description, names, decayMs = ARGV[1], ARGV[2], cjson.decode(ARGV[3]), tonumber(ARGV[4])
--@include fleet

local worker = cjson.decode(description)
local seenAt = redis.call('ZSCORE', base .. ':seen', id)
redis.call('HSET', base, id, description)
redis.call('ZADD', base .. ':seen', int(now), id)
for task, name in pairs(names) do
  if worker.state == 'working' then
    redis.call('ZADD', base .. ':task:' .. task, int(now), id)
  else
    redis.call('ZREM', base .. ':task:' .. task, id)
  end
  -- The newest worker's declaration stands, also while no worker is up.
  if not seenAt then redis.call('HSET', base .. ':exclusive', task, name) end
end
local hours, events = addExposure(worker.fleet, math.max(0, now - (seenAt or now)), 0, decayMs)
return { redis.call('SISMEMBER', base .. ':drain', id), hours, events }
