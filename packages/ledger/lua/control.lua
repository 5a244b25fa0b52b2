#!lua flags=allow-oom
-- An operator's action: cancel, pause, resume, width or retry. `value` is the width, the fresh budget, or a note on
-- why the job is cancelled. `request` makes a replay harmless, also after other actions. A width is set
-- only at the `grant` that it was reserved for (see share-take.lua), and a retry only once the end was announced, and at
-- the `revision` for which the job's schedule gave it a place.
-- Returns { 'ok', new offers }, { 'missing' }, { 'again' } if the grant or the revision has moved on or the end is not
-- announced yet, { 'wrong_generation', generation } or { 'wrong_state', state }.
local action, request, generation, value, grant, revision = unpack(ARGV)
--@include verdict
--@include offers
--@include requests

if not job.state or job.purging then return { 'missing' } end
if action == 'width' then
  if job.grant ~= tonumber(grant) then return { 'again' } end
  -- The grant rises also where the width stays as it is, because that frees the width which the caller reserved.
  add('grant', 1)
  save()
end
if wasApplied(request) then return { 'ok', {} } end
if generation ~= '' and tonumber(generation) ~= job.generation then return { 'wrong_generation', job.generation } end

if action == 'retry' then
  if job.state ~= 'failed' and job.state ~= 'cancelled' then return { 'wrong_state', job.state } end
  if job.announced ~= job.generation or job.revision ~= tonumber(revision) then return { 'again' } end
  -- The counters are reset on admission, so that a retry which is refused leaves the job as it was.
  set('state', 'pending')
  set('admitted', 0)
  set('reopened', 1)
  set('nextBudget', tonumber(value) or job.retryBudget)
  set('resumedAt', now)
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
  set('resumedAt', now)
end

set('accepted', 1)
conclude()
local offers = topUp(true)
save()
-- The request is marked last, so that the replay of a call that was cut short is not taken for done.
markApplied(request)
return { 'ok', offers }
