#!lua flags=allow-oom
-- Raises an ended job's revision, so that a retry which was prepared before now cannot reopen it (see control.lua).
--@include job

if hasEnded() then add('revision', 1) end
save()
return 'ok'
