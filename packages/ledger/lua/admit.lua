#!lua
-- Decides on a pending job, if it is still the generation, with the names and the grant, that the caller looked at.
--   'start'   its dependencies have finished and it holds its names and its width
--   'wait'    it stays pending
--   a reason  it fails; but a retry that is refused goes back to how it had ended, with the cause in `refusal`
-- `finished` lists the dependencies that were seen to have finished, and `broken` is the one that fails the job, if any.
-- Returns the new offers.
local incarnation, generation, names, decision, finished, detail, spread, grant, broken = unpack(ARGV)
--@include verdict
--@include offers
--@include awaiting

preload('state', 'incarnation', 'generation', 'names', 'grant', 'reopened', 'running', 'succeeded', 'failedUnits',
  'completions', 'width', 'cursor', 'waiting', 'revived', 'offers', 'lastFence')
if job.state ~= 'pending' or job.incarnation ~= tonumber(incarnation) or job.generation ~= tonumber(generation)
  or job.names ~= names or job.grant ~= tonumber(grant or 0) then
  return {}
end
stopAwaiting(finished)
-- A dependency whose success is recorded here has not failed. The caller missed it because it was deleted just then.
if decision == 'dependency_failed' and not isListed(broken, job.awaiting) then decision = 'wait' end
if decision == 'start' or decision == 'wait' then set('accepted', 1) end

if decision == 'start' then
  if job.reopened == 1 then
    set('reopened', 0)
    set('revivedBelow', job.generation)
    add('revived', job.failedUnits)
    set('failedUnits', 0)
    set('failedAttempts', 0)
    set('retryBudget', job.nextBudget)
    set('startedAt', 0)
  end
  set('state', 'running')
  set('admitted', 1)
  add('grant', 1)
  set('spread', tonumber(spread))
elseif decision ~= 'wait' and decision ~= 'dependency_failed' and job.reopened == 1 then
  redis.call('HSET', base, 'refusal', cjson.encode({ decision, detail }))
  set('state', job.verdict)
  set('refusedIn', job.generation)
  add('revision', 1)
elseif decision ~= 'wait' then
  latch('failed', decision, detail)
end
conclude()
local offers = topUp(false)
save()
return offers
