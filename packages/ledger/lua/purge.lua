#!lua flags=allow-oom
-- Deletes an ended job, if it is still at the revision that the caller saw. The step 'mark' only hides it and bars a
-- retry, so that its checkpoints can be deleted; 'delete' removes its keys, the job's own last.
-- Returns 'done', 'more', or 'changed' if the job has moved on or another job may still resume from it
-- (see note-resuming-job.lua). With `despiteResumingJobs`, such jobs do not keep it.
local incarnation, revision, step = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
local despiteResumingJobs = ARGV[4] == '1'
--@include drop-items
--@include resuming-jobs

if job.incarnation ~= incarnation then return step == 'mark' and 'changed' or 'done' end
if job.revision ~= revision or not hasEnded() then return 'changed' end
if despiteResumingJobs then redis.call('UNLINK', resumingJobsKey) end
if redis.call('EXISTS', resumingJobsKey) == 1 then return 'changed' end
set('purging', 1)
save()
if step == 'mark' then return 'done' end
if job.upload and not dropItems(job.upload) then return 'more' end

for _, name in ipairs({
  'done', 'results', 'waiting', 'failed', 'units', 'past', 'errors', 'causes', 'examples', 'offers', 'requests',
  'watchers', 'dependents', 'progress', 'progress-order', 'output', 'output-order', 'checkpoints', 'pace', 'saving',
  'saves', 'dropped', 'samples', 'share-limits',
}) do redis.call('UNLINK', base .. ':' .. name) end
redis.call('UNLINK', base)
return 'done'
