#!lua flags=allow-oom
-- Records that a job named in this job's `after` has finished. This job may be in any state.
local incarnation, finished = tonumber(ARGV[1]), ARGV[2]
--@include awaiting

if job.incarnation == incarnation then stopAwaiting(finished) end
save()
return 'ok'
