#!lua flags=allow-oom
-- Replaces the kept checkpoints of a unit that has no live attempt with `lines`, whose first is a committed save that
-- the ledger had forgotten. It does nothing if the unit has moved on meanwhile. Returns 'ok'.
local incarnation, index, lines = tonumber(ARGV[1]), ARGV[2], { unpack(ARGV, 3) }
--@include replace-kept

local key = cjson.decode(lines[1]).key
if job.incarnation ~= incarnation or job.purging or isRunning(index) or not isNewSave(index, key) then return 'ok' end
replaceKept(index, lines, false)
-- The unit's later saves must rank above this one, even where this Redis's clock is behind that of the lost one.
set('lastFence', math.max(job.lastFence, (saveOf(key))))
set('tidyAt', now)
save()
return 'ok'
