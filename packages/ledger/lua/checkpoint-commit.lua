#!lua
-- Replaces the unit's kept checkpoints with `lines`, whose first is a new save, one that the ledger had forgotten, or
-- the newest again, now marked as final. Returns 'revoked', or the kept checkpoints.
--@include fenced
local lines = { unpack(ARGV, 4) }
--@include replace-kept
--@include saves

local reference, newest = cjson.decode(lines[1]), readKept(index)[1]
if isNewSave(index, reference.key) then
  local isOwnSave = saveOf(reference.key) == tonumber(ARGV[3])
  replaceKept(index, lines, isOwnSave)
  if isOwnSave then noteSave(index, readUnit(index).attempts + 1) end
elseif reference.final and newest and cjson.decode(newest).key == reference.key then
  writeKept(index, lines)
end
return readKept(index)
