#!lua flags=allow-oom
-- Makes a member due in `inMs`, in a set that is sorted by due time. The rest of ARGV are ZADD's conditions.
local member, inMs = ARGV[1], ARGV[2]
--@include clock

local command = { 'ZADD', KEYS[1], unpack(ARGV, 3) }
command[#command + 1] = int(now + inMs)
command[#command + 1] = member
return redis.call(unpack(command))
