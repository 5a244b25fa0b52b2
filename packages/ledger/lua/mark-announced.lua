#!lua flags=allow-oom
-- Notes that the event for the end of a generation has been raised.
local incarnation, generation = tonumber(ARGV[1]), tonumber(ARGV[2])
--@include job

if job.incarnation == incarnation and job.announced < generation then set('announced', generation) end
save()
return 'ok'
