--@include job
--@include fence
-- An attempt's record is a line of JSON. `worker` and `error` are JSON already, and are never decoded here.
local function describeAttempt(index, attempt, outcome, fence, worker, error)
  return string.format('{"index":%s,"attempt":%d,"outcome":"%s","startedAt":%d,"endedAt":%d,"worker":%s,"error":',
    index, attempt, outcome, timeOfFence(fence), now, worker) .. (error or 'null') .. '}'
end

-- Lists the attempt among the job's latest errors, and counts it under its cause if it has one.
local function report(record, stack, cause)
  local KEPT_ERRORS, KEPT_CAUSES = 10, 100
  local entry = record .. '\n' .. (stack or '')
  if redis.call('LPUSH', base .. ':errors', entry) > KEPT_ERRORS then redis.call('RPOP', base .. ':errors') end
  if not cause then return end
  local causes = base .. ':causes'
  if job.causes >= KEPT_CAUSES and redis.call('HEXISTS', causes, cause) == 0 then cause = 'Other causes' end
  if redis.call('HINCRBY', causes, cause, '1') == 1 then
    add('causes', 1)
    redis.call('HSET', base .. ':examples', cause, entry)
  end
end
