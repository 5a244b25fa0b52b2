--@include clock
-- KEYS[1] maps each worker to its JSON description. Beside it:
--   :seen        workers by the time of their last heartbeat
--   :task:NAME   the same, for those that take work for that task
--   :drain       the workers that were asked to drain
--   :fleet:NAME  the fleet's worker hours and events that lost work, both fading with age
--   :reclaims    how many workers each "FLEET CAUSE" has taken away
local base = KEYS[1]

local function addExposure(fleet, ms, events, decayMs)
  local key = base .. ':fleet:' .. fleet
  local sums = redis.call('HMGET', key, 'hours', 'events', 'at')
  local fade = math.exp(-math.max(0, now - (sums[3] or now)) / decayMs)
  local hours = (sums[1] or 0) * fade + ms / 3600000
  events = (sums[2] or 0) * fade + events
  redis.call('HSET', key, 'hours', hours, 'events', events, 'at', int(now))
  redis.call('PEXPIRE', key, int(10 * decayMs))
  return tostring(hours), tostring(events)
end

local function countReclaim(fleet, cause)
  local MOST_COUNTS, key = 1000, base .. ':reclaims'
  if redis.call('HLEN', key) >= MOST_COUNTS and redis.call('HEXISTS', key, fleet .. ' ' .. cause) == 0 then fleet = '(other)' end
  redis.call('HINCRBY', key, fleet .. ' ' .. cause, 1)
end

local function forgetWorker(id, worker)
  for _, task in ipairs(worker.tasks) do redis.call('ZREM', base .. ':task:' .. task, id) end
  redis.call('HDEL', base, id)
  redis.call('ZREM', base .. ':seen', id)
  redis.call('SREM', base .. ':drain', id)
end
