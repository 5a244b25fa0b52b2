#!lua flags=no-writes
-- Returns 'revoked', or { the unit's kept checkpoints, the key of its latest save or nil, how many attempts have failed
-- from a checkpoint with no progress }.
--@include fenced
--@include unit
--@include checkpoints

return { readKept(index), latestKey(index), math.max(0, readUnit(index).stuck) }
