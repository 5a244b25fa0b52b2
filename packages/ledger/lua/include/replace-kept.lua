--@include unit
--@include checkpoints
-- Writes a list that begins with a new save. If that save holds a changed state, the unit has made progress.
local function replaceKept(index, lines, isLiveAttemptsSave)
  local before = readKept(index)[1]
  writeKept(index, lines)
  if before and cjson.decode(before).fingerprint == cjson.decode(lines[1]).fingerprint then return end
  local unit = readUnit(index)
  -- At -1, a failure of the live attempt does not count against the checkpoint, as the attempt did not start from that one.
  unit.losses, unit.stuck = 0, isLiveAttemptsSave and -1 or 0
  writeUnit(index, unit)
end
