#!lua
-- Looks at a job for another that waits on it, and if it is live, notes the watcher (where given) for a visit at its end.
-- Returns { state, incarnation, generation }, with the state 'missing' if there is no such job.
local watcher, since = unpack(ARGV)
--@include job

if not job.state then return { 'missing', 0, 0 } end
if watcher ~= '' and not hasEnded() then redis.call('ZADD', base .. ':watchers', since, watcher) end
return { job.state, job.incarnation, job.generation }
