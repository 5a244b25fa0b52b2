--@include job
-- The record of a unit that has a past: a line of counters, a line with its last stack trace, and a line for each of
-- its latest attempts. `stuck` counts the failures since its checkpoint last changed.
local function readUnit(index)
  local text = redis.call('HGET', base .. ':units', index) or '0 0 0 0 0 0\n\n'
  local attempts, failures, losses, waived, stuck, generation, stack, history =
    string.match(text, '^(%d+) (%d+) (%d+) (%d+) (%-?%d+) (%d+)\n([^\n]*)\n(.*)$')
  local unit = { attempts = tonumber(attempts), stuck = tonumber(stuck), stack = stack, history = history }
  -- A retry of the job gives each unit a fresh allowance.
  local current = tonumber(generation) == job.generation and 1 or 0
  unit.failures, unit.losses, unit.waived = failures * current, losses * current, waived * current
  return unit
end

local function writeUnit(index, unit)
  local counters = string.format('%d %d %d %d %d %d\n',
    unit.attempts, unit.failures, unit.losses, unit.waived, unit.stuck, job.generation)
  redis.call('HSET', base .. ':units', index, counters .. unit.stack .. '\n' .. unit.history)
end
