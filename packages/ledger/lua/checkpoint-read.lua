#!lua flags=no-writes
-- For each index in ARGV after the first: { kept checkpoints, 1 if it has succeeded, the fence of its live attempt,
-- the key of its latest save or nil }.
-- The fence is 0 if no attempt is live, and -1 if one is that has not reported yet.
-- Returns 'missing' if the job is not that incarnation.
local incarnation = tonumber(ARGV[1])
--@include job
--@include checkpoints

if job.incarnation ~= incarnation then return 'missing' end
local units = {}
for at = 2, #ARGV do
  local index, fence = ARGV[at], 0
  if isRunning(index) then
    local report = redis.call('HGET', base .. ':pace', index)
    fence = report and tonumber(redis.call('HGET', base .. ':held:' .. cjson.decode(report).lease, index)) or -1
  end
  units[at - 1] = { readKept(index), redis.call('GETBIT', base .. ':done', index), fence, latestKey(index) }
end
return units
