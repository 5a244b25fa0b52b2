#!lua flags=allow-oom
-- Removes a unit's checkpoints after number `sequence`; with 0, all of them. The unit must be one that can run again
-- and is not running. Returns 'ok', 'missing', 'no_checkpoint', 'succeeded' or 'running'.
local request, index, sequence = ARGV[1], ARGV[2], tonumber(ARGV[3])
--@include unit
--@include checkpoints
--@include requests

if not job.state or job.purging then return 'missing' end
if wasApplied(request) then return 'ok' end
local kept = readKept(index)
local isKept = sequence == 0 and #kept > 0
for _, line in ipairs(kept) do isKept = isKept or cjson.decode(line).sequence == sequence end
if not isKept then return 'no_checkpoint' end
if redis.call('GETBIT', base .. ':done', index) == 1 then return 'succeeded' end
if isRunning(index) then return 'running' end

dropKept(index, function(reference) return reference.sequence > sequence end)
local unit = readUnit(index)
unit.stuck = 0
writeUnit(index, unit)
markApplied(request)
set('tidyAt', now)
save()
return 'ok'
