#!lua flags=no-writes
-- Returns 'revoked', or { the unit's kept checkpoints, how many of the newest to pass over }. One state, with all its
-- copies, is passed over for every two attempts that failed with no progress.
--@include fenced
--@include unit
--@include checkpoints

local kept, skip = readKept(index), math.floor(math.max(0, readUnit(index).stuck) / 2)
for at = 2, #kept do
  if at <= skip + 1 and skip > 0 and isSameState(kept[at], kept[at - 1]) then skip = skip + 1 end
end
return { kept, skip }
