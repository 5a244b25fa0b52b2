#!lua flags=no-writes
-- Returns 'revoked', or { the unit's kept checkpoints, how many of the newest to pass over }. One is passed over for
-- every two attempts that failed with no progress.
--@include fenced
--@include unit
--@include checkpoints

return { readKept(index), math.floor(math.max(0, readUnit(index).stuck) / 2) }
