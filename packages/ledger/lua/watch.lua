#!lua
-- Looks at a job for another that waits on it, and if it is live, notes the watcher (where given) for a visit at its end.
-- A `dependent` (where given) is an id to tell of this job's success before this job is deleted. Dependents are listed
-- in order of arrival, so that a reader can page through them while more arrive.
-- Returns { state, incarnation, generation }, with the state 'missing' if there is no such job.
local watcher, since, dependent = unpack(ARGV)
--@include job

if not job.state then return { 'missing', 0, 0 } end
if watcher ~= '' and not hasEnded() then redis.call('ZADD', base .. ':watchers', since, watcher) end
if dependent ~= '' then redis.call('ZADD', base .. ':dependents', 'NX', int(now), dependent) end
return { job.state, job.incarnation, job.generation }
