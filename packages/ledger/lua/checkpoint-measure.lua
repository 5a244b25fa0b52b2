#!lua
-- An attempt's report on its checkpoints, which adds to the job's sums. Its figures are totals for the attempt, so a
-- replay adds nothing. `latest` is JSON for the job's status, or empty. Returns 'ok' or 'revoked'.
--@include fenced
local report, latest, store = cjson.decode(ARGV[4]), ARGV[5], ARGV[6]
--@include job
--@include fence
local FIRST_TIDY_MS, PROBLEM_STAYS_MS = 60000, 10000

local paceKey, sumsKey, startedAt = base .. ':pace', base .. ':saving', timeOfFence(ARGV[3])
local function count(name, amount)
  if amount > 0 then redis.call('HINCRBY', sumsKey, name, int(amount)) end
end

local stored = redis.call('HGET', paceKey, index)
local last = stored and cjson.decode(stored)
if last and last.fence ~= ARGV[3] then
  -- An attempt that made no last report died, on average, halfway to its next one.
  local leftAt = last.outcome and last.at or math.min(startedAt, last.at + last.everyMs / 2)
  if not last.outcome then
    count('runtimeMs', leftAt - last.at)
    count('redoneMs', last.unsavedMs + leftAt - last.at)
  end
  -- A backoff, a pause or a retry of the job is a choice, and no cost of losing machines.
  if not last.isHeldBack and last.generation == job.generation then
    count('reclaimingMs', startedAt - math.max(leftAt, job.resumedAt))
  end
  last = nil
end
if last and (last.outcome or last.serial >= report.serial) then return 'ok' end

count('runtimeMs', now - (last and last.at or startedAt))
for name, total in pairs(report.totals) do count(name, total - (last and last.totals[name] or 0)) end
if report.outcome == 'succeeded' then
  redis.call('HDEL', paceKey, index)
else
  if report.outcome then count('redoneMs', report.unsavedMs) end
  report.lease, report.fence, report.at, report.generation = ARGV[1], ARGV[3], now, job.generation
  report.isHeldBack = report.outcome == 'failed' or job.state ~= 'running'
  redis.call('HSET', paceKey, index, cjson.encode(report))
end

-- A report with a failed save or a warning stays in the status for a while, whatever other units report meanwhile.
local problem = redis.call('HMGET', sumsKey, 'troubledUnit', 'troubledUntil')
if latest ~= '' and (report.isTroubled or problem[1] == index or now > tonumber(problem[2] or 0)) then
  local troubledUntil = report.isTroubled and now + PROBLEM_STAYS_MS or 0
  redis.call('HSET', sumsKey, 'latest', latest, 'troubledUnit', index, 'troubledUntil', int(troubledUntil))
end
if job.store ~= store then set('store', store) end
if job.tidyAt == 0 then set('tidyAt', now + FIRST_TIDY_MS) end
save()
return 'ok'
