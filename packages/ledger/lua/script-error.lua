#!lua flags=allow-oom
-- Keeps the error that another script ended with, and when, for the job's status.
--@include job

if not job.state then return 'ok' end
set('scriptError', ARGV[1])
set('scriptErrorAt', now)
save()
return 'ok'
