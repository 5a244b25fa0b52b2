#!lua flags=allow-oom
-- An operator's action: cancel, pause, resume, width or retry. `value` is the width, the fresh budget, or a note on
-- why the job is cancelled. `request` makes a replay harmless, also after other actions.
-- Returns { 'ok', new offers }, { 'missing' }, { 'wrong_generation', generation } or { 'wrong_state', state }.
local action, request, generation, value = unpack(ARGV)
--@include verdict
--@include offers
--@include requests

if not job.state or job.purging then return { 'missing' } end
if wasApplied(request) then return { 'ok', {} } end
if generation ~= '' and tonumber(generation) ~= job.generation then return { 'wrong_generation', job.generation } end

if action == 'retry' then
  if job.state ~= 'failed' and job.state ~= 'cancelled' then return { 'wrong_state', job.state } end
  -- The counters are reset on admission, so that a retry which is refused leaves the job as it was.
  set('state', 'pending')
  set('admitted', 0)
  set('reopened', 1)
  set('nextBudget', tonumber(value) or job.retryBudget)
  add('generation', 1)
  add('revision', 1)
  if job.deadlineMs then set('deadlineAt', now + job.deadlineMs) end
  redis.call('DEL', base .. ':offers')
  set('offers', 0)
elseif action == 'cancel' then
  latch('cancelled', 'cancelled', value)
elseif job.state == 'stopping' or hasEnded() then
  return { 'wrong_state', job.state }
elseif action == 'pause' then
  set('state', 'paused')
elseif action == 'width' then
  set('width', tonumber(value))
elseif job.state == 'paused' then
  set('state', job.admitted == 1 and 'running' or 'pending')
end

markApplied(request)
conclude()
local offers = topUp(true)
save()
return { 'ok', offers }
