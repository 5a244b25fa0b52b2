#!lua flags=allow-oom
-- Notes that the store was swept for a job whose `tidyAt` was `dueAt`. A live job is swept again in `againInMs`.
local incarnation, dueAt, againInMs = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
--@include job

-- If it has changed, something happened during the sweep that calls for another.
if job.incarnation ~= incarnation or job.tidyAt ~= dueAt then return 'ok' end
set('tidyAt', hasEnded() and 0 or now + againInMs)
save()
return 'ok'
