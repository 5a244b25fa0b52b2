#!lua flags=allow-oom
-- Notes that the store was cleaned for a job whose `tidyAt` was `dueAt`. A live job is cleaned again in `againInMs`.
local incarnation, dueAt, againInMs = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
--@include job

-- If `tidyAt` has changed, something happened during the cleanup that calls for another.
if job.incarnation ~= incarnation or job.tidyAt ~= dueAt then return 'ok' end
set('tidyAt', hasEnded() and 0 or now + againInMs)
save()
return 'ok'
