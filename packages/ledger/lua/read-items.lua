#!lua flags=no-writes
-- Returns up to `most` items of an upload from index `first`, and fewer where they are large.
local upload, first, most = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
--@include items
local REPLY_BYTES = 2 ^ 21

local stored = redis.call('HMGET', KEYS[1] .. ':upload:' .. upload, 'count', 'longest')
if not stored[1] then return {} end
return readItems(upload, first, math.min(most, stored[1] - first, math.ceil(REPLY_BYTES / stored[2])))
