#!lua flags=allow-oom
-- Deletes part of an upload. Returns 'done', 'more', or 'used' if a job runs on it.
local upload = ARGV[1]
--@include drop-items

if job.upload == upload then return 'used' end
return dropItems(upload) and 'done' or 'more'
