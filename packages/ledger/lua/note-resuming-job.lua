#!lua flags=allow-oom
-- Adds `resumingId` to the jobs that resume from this job, which cannot be purged while any is listed.
-- With `addedAt`, it removes that id instead, unless the id was added again since.
-- Returns 'ok', or 'purging' if this job is already being deleted.
local resumingId, addedAt = unpack(ARGV)
--@include resuming-jobs

if not addedAt then
  if job.purging then return 'purging' end
  if job.state then redis.call('ZADD', resumingJobsKey, int(now), resumingId) end
elseif tonumber(redis.call('ZSCORE', resumingJobsKey, resumingId)) == tonumber(addedAt) then
  redis.call('ZREM', resumingJobsKey, resumingId)
end
return 'ok'
