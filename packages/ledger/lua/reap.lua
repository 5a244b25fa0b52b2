#!lua flags=allow-oom
-- The sweep's step for one job: repairs its counters, reaps expired leases, applies the deadline and takes a sample.
-- Returns 'missing', or
--   { state, incarnation, attempts reaped, ms until the next visit, shortfall, offers out, stale offers,
--     1 if its store is due for a cleanup, 1 if it needed repair }.
local seed = tonumber(ARGV[1])
--@include revoke
--@include offers
--@include heartbeat
--@include samples
--@include repair
local MOST_REAPED, STALE_OFFER_MS = 128, 1500

preload('state', 'width', 'completions', 'cursor', 'running', 'succeeded', 'failedUnits', 'waiting', 'revived', 'offers',
  'deadlineAt', 'beatAt', 'leaseMs', 'gaps', 'reapAfter', 'incarnation', 'reopened', 'tidyAt', 'losses', 'shedding', 'repairPass',
  'repairFrom')
if not job.state then return 'missing' end
if hasEnded() then return { job.state, job.incarnation, 0, 0, 0, 0, {}, 0, 0 } end
math.randomseed(seed)
local wasRepaired = repair()
checkDeadline()

local function lost(_, worker)
  local message = 'The worker ' .. worker .. ' stopped renewing its lease'
  return { outcome = 'lost', cause = 'Worker lost', error = cjson.encode({ name = 'WorkerLost', message = message }) }
end

local reaped, visitAt = 0, wasRepaired and now or now + visitEvery()
if job.running > 0 then beat() end
while job.running > 0 do
  local first = redis.call('ZRANGE', base .. ':leases', 0, 0, 'WITHSCORES')
  local reapAt = math.max(first[2] + 1, job.reapAfter)
  if reapAt > now or reaped >= MOST_REAPED or redis.call('EXISTS', base .. ':lease:' .. first[1]) == 1 then
    visitAt = math.min(visitAt, reapAt)
    break
  end
  reaped = reaped + math.max(1, revoke(first[1], lost))
end
conclude()
if job.state ~= 'pending' then takeSample() end

local short, stale, retryIn = shortfall(), {}, nextRetryIn()
if job.offers > 0 and short > 0 then
  stale = redis.call('ZRANGE', base .. ':offers', '-inf', int(now - STALE_OFFER_MS), 'BYSCORE')
end
if retryIn > 0 then visitAt = math.min(visitAt, now + retryIn) end
if job.deadlineAt and job.deadlineAt > now then visitAt = math.min(visitAt, job.deadlineAt) end
save()
local isCleanupDue = job.tidyAt > 0 and job.tidyAt <= now
return {
  job.state, job.incarnation, reaped, math.max(0, visitAt - now), short, job.offers, stale, isCleanupDue and 1 or 0,
  wasRepaired and 1 or 0,
}
