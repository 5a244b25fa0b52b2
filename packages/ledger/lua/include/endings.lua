--@include verdict
--@include unit
--@include history
--@include past
local function requeue(index, delay)
  redis.call('ZADD', base .. ':waiting', int(now + delay), index)
  add('waiting', 1)
end

-- A unit's score in :failed is the generation, so a retry of the job makes all these units claimable without touching them.
local function failForGood(index)
  redis.call('ZADD', base .. ':failed', int(job.generation), index)
  add('failedUnits', 1)
  if job.maxFailedUnits and job.failedUnits > job.maxFailedUnits then latch('failed', 'too_many_failed_units') end
end

-- A random delay, from half of the exponential backoff up to all of it.
local function backoff(times)
  if job.backoffMs == 0 then return 0 end
  return math.min(job.backoffMaxMs, job.backoffMs * (job.backoffPercent / 100) ^ (times - 1)) * (1 + math.random()) / 2
end

local function charge(index, unit, action)
  unit.failures, unit.losses = unit.failures + 1, 0
  add('failedAttempts', 1)
  if action == 'fail-job' then latch('failed', 'failed_by_task', index) end
  if job.failedAttempts >= job.retryBudget then latch('failed', 'retry_budget_spent') end
  if action == 'fail-job' or action == 'fail-unit' or (job.unitAttempts and unit.failures >= job.unitAttempts) then
    failForGood(index)
  else
    requeue(index, backoff(unit.failures))
  end
end

-- Returns whether the unit has failed for good.
local function lose(index, unit)
  unit.losses = unit.losses + 1
  add('losses', 1)
  if unit.losses >= job.maxLosses then
    failForGood(index)
    return true
  end
  -- The range of the delay doubles with each loss, so that a unit which kills workers soon runs apart from its neighbours.
  requeue(index, unit.losses == 1 and 0 or math.random() * math.min(60000, job.leaseMs * 2 ^ (unit.losses - 3)))
end

-- Applies the end of an attempt to its unit and its job, but leaves a success for the caller to count.
-- Returns the outcome that stands, and whether it belongs among the job's latest errors.
local function applyEnding(index, unit, ending)
  local outcome, notable = ending.outcome, ending.stack or ending.delayMs
  if outcome == 'succeeded' then
    add('remembered', 1)
  elseif outcome == 'lost' then
    notable = lose(index, unit) or notable
  elseif outcome == 'interrupted' then
    add('interruptions', 1)
    requeue(index, ending.delayMs or 0)
    -- From now on, on any worker, the unit shares its runner with fewer attempts than this.
    if ending.shareLimit then redis.call('HSET', base .. ':share-limits', index, int(ending.shareLimit)) end
  elseif unit.waived < (ending.waivers or 0) then
    outcome, notable, unit.waived = 'interrupted', true, unit.waived + 1
    add('interruptions', 1)
    requeue(index, backoff(unit.waived))
  else
    notable = true
    if not ending.unrestored then unit.stuck = unit.stuck + 1 end
    charge(index, unit, ending.action)
  end
  unit.attempts, unit.stuck = unit.attempts + 1, math.max(0, unit.stuck)
  return outcome, notable
end

-- Ends attempts whose fences the caller has checked and removed, and returns the indexes that succeeded. An ending is
-- false for a success that needs no record. Otherwise it has outcome, and may have error and stack (JSON), cause,
-- action, waivers, unrestored, delayMs and shareLimit.
local function endAttempts(indexes, fences, worker, endings)
  local REMEMBERED_SUCCESSES = 100000
  if #indexes == 0 then return indexes end
  preload('generation', 'remembered', 'failedAttempts', 'retryBudget', 'unitAttempts', 'backoffMs', 'causes')
  local counters, by = redis.call('HMGET', base .. ':units', unpack(indexes)), cjson.encode(worker)
  local succeeded, units, past = {}, {}, {}
  for at, index in ipairs(indexes) do
    local ending = endings[at]
    local isSuccess, unit = not ending or ending.outcome == 'succeeded', ending and parseUnit(counters[at])
    if isSuccess then succeeded[#succeeded + 1] = index end
    if ending and isSuccess and job.remembered >= REMEMBERED_SUCCESSES then
      redis.call('HDEL', base .. ':past', fieldsOfPast(index, unit.attempts))
      redis.call('HDEL', base .. ':units', index)
    elseif ending then
      local outcome, notable = applyEnding(index, unit, ending)
      local record = describeAttempt(index, unit.attempts, outcome, fences[at], by, ending.error)
      remember(past, index, unit.attempts, record, ending.stack)
      if notable then report(record, ending.stack, outcome ~= 'interrupted' and ending.cause) end
      units[#units + 1], units[#units + 2] = index, formatUnit(unit)
    end
  end
  if units[1] then
    redis.call('HSET', base .. ':past', unpack(past))
    redis.call('HSET', base .. ':units', unpack(units))
  end
  return succeeded
end
