--@include job
local function finish(state)
  set('state', state)
  set('verdict', state)
  set('endedAt', now)
  add('revision', 1)
  if job.store then set('tidyAt', now) end
  notifyCoordinators()
end

-- Makes the job stop, and end in `verdict` once its last attempt has gone. A later verdict changes nothing.
local function latch(verdict, reason, detail)
  if job.state == 'stopping' or hasEnded() then return end
  set('state', 'stopping')
  set('verdict', verdict)
  set('reason', reason)
  set('detail', detail or '')
end

local function checkDeadline()
  if job.deadlineAt and now >= job.deadlineAt then latch('failed', 'deadline_passed') end
end

-- Ends the job if its last attempt has gone and nothing more will start.
local function conclude()
  if job.running > 0 or hasEnded() then return end
  if job.state ~= 'stopping' then
    -- Until a retried job is admitted, its counters are still those of the generation before.
    if job.reopened == 1 or job.succeeded + job.failedUnits < job.completions then return end
    if job.failedUnits == 0 then return finish('finished') end
    latch('failed', 'units_failed')
  end
  finish(job.verdict)
end
