#!lua
-- Decides on a pending job, if it is still the generation, with the names, that the caller looked at.
--   'start'   its dependencies have finished and it holds its names
--   'wait'    `awaiting` lists the dependencies that are left, if any
--   a reason  it fails; but a retry that is refused its name goes back to how it had ended
-- Returns the new offers.
local incarnation, generation, names, decision, awaiting, detail, spread = unpack(ARGV)
--@include verdict
--@include offers

if job.state ~= 'pending' or job.incarnation ~= tonumber(incarnation) or job.generation ~= tonumber(generation)
  or job.names ~= names then
  return {}
end
set('awaiting', awaiting)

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
  set('spread', tonumber(spread))
elseif decision == 'exclusive_held' and job.reopened == 1 then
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
