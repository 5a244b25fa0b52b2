--@include job
-- :units has the counters of each unit with a recorded attempt. `stuck` counts the attempts that failed after restoring
-- a checkpoint, since the unit's saved state last changed.
local function parseUnit(text)
  if not text then return { attempts = 0, stuck = 0, failures = 0, losses = 0, waived = 0 } end
  local attempts, failures, losses, waived, stuck, generation = string.match(text, '^(%d+) (%d+) (%d+) (%d+) (%-?%d+) (%d+)$')
  -- A retry of the job gives each unit a fresh allowance, and starts it from its newest checkpoint again.
  local current = tonumber(generation) == job.generation and 1 or 0
  return {
    attempts = tonumber(attempts), stuck = stuck * current,
    failures = failures * current, losses = losses * current, waived = waived * current,
  }
end

local function readUnit(index)
  return parseUnit(redis.call('HGET', base .. ':units', index))
end

local function formatUnit(unit)
  return string.format('%d %d %d %d %d %d', unit.attempts, unit.failures, unit.losses, unit.waived, unit.stuck, job.generation)
end

local function writeUnit(index, unit)
  redis.call('HSET', base .. ':units', index, formatUnit(unit))
end
