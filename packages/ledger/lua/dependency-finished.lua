#!lua flags=allow-oom
-- Records that a job in this one's `after` has finished, whatever state this one is in.
local incarnation, finished = tonumber(ARGV[1]), ARGV[2]
--@include awaiting

if job.incarnation == incarnation then stopAwaiting(finished) end
save()
return 'ok'
