#!lua flags=no-writes
-- Looks for a unit's live attempt under the given leases. Returns { worker, start time }, or nothing.
local index = ARGV[1]
--@include fence

for at = 2, #ARGV do
  local held = redis.call('HMGET', KEYS[1] .. ':held:' .. ARGV[at], index, 'worker')
  if held[1] then return { held[2], timeOfFence(held[1]) } end
end
return {}
