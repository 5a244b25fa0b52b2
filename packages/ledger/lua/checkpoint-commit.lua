#!lua
-- Makes a checkpoint the unit's newest, and keeps `most`. Returns 'revoked', or the kept checkpoints.
--@include fenced
local line, most = ARGV[4], tonumber(ARGV[5])
--@include unit
--@include checkpoints
--@include saves

local kept = readKept(index)
local reference, newest = cjson.decode(line), kept[1] and cjson.decode(kept[1])
-- Only a replay can carry a number that is not the next.
if newest and reference.sequence <= newest.sequence then return kept end

table.insert(kept, 1, line)
if #kept > most then
  -- An older copy of a state goes first: attempts that save a poisonous state again must not push out the one before.
  local goes = #kept
  for at = 2, #kept do
    if isSameState(kept[at], kept[at - 1]) then goes = at end
  end
  table.remove(kept, goes)
end
writeKept(index, kept)
local unit = readUnit(index)
noteSave(index, unit.attempts + 1)
if not newest or reference.fingerprint ~= newest.fingerprint then
  -- At -1, a failure of this very attempt does not count against the checkpoint, as it did not start from it.
  unit.losses, unit.stuck = 0, -1
  writeUnit(index, unit)
end
return kept
