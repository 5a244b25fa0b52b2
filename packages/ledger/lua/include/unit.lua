--@include job
-- :units has the counters of each unit that has a past. `stuck` counts the failures from a checkpoint since it changed.
local function readUnit(index)
  local text = redis.call('HGET', base .. ':units', index) or '0 0 0 0 0 0'
  local attempts, failures, losses, waived, stuck, generation = string.match(text, '^(%d+) (%d+) (%d+) (%d+) (%-?%d+) (%d+)$')
  -- A retry of the job gives each unit a fresh allowance.
  local current = tonumber(generation) == job.generation and 1 or 0
  return {
    attempts = tonumber(attempts), stuck = tonumber(stuck),
    failures = failures * current, losses = losses * current, waived = waived * current,
  }
end

local function attemptsOf(index)
  return tonumber(string.match(redis.call('HGET', base .. ':units', index) or '0', '^%d+'))
end

local function writeUnit(index, unit)
  redis.call('HSET', base .. ':units', index,
    string.format('%d %d %d %d %d %d', unit.attempts, unit.failures, unit.losses, unit.waived, unit.stuck, job.generation))
end
