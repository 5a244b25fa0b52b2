#!lua flags=no-writes
-- Returns { Redis's time in microseconds, revision, state, number of gaps, 1 if `request` has been applied }.
-- The revision is 0 and the state is empty where there is no such schedule.
local request = ARGV[1]
--@include clock
--@include requests

local stored = redis.call('HMGET', KEYS[1], 'revision', 'state')
local applied = request ~= '' and wasApplied(request)
return {
  time[1] * 1000000 + time[2], tonumber(stored[1]) or 0, stored[2] or '', redis.call('ZCARD', KEYS[1] .. ':gaps'),
  applied and 1 or 0,
}
