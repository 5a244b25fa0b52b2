-- For a script that acts for one attempt: its first three arguments are the lease, the index and the fence.
local index = ARGV[2]
if redis.call('HGET', KEYS[1] .. ':held:' .. ARGV[1], index) ~= ARGV[3] then return 'revoked' end
