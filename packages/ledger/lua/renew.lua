#!lua flags=allow-oom
-- Extends a lease, also one that has expired but is not yet reaped. A warning about its attempts stays in the job's
-- status until the next renewal is overdue.
-- Returns 'gone', or { the job's state, how many attempts the lease may keep (-1 for all) }.
local lease, leaseMs, warning = unpack(ARGV)
--@include lease
--@include heartbeat

local heldKey = base .. ':held:' .. lease
local held = redis.call('HMGET', heldKey, 'count', 'shedding')
if not held[1] then return 'gone' end
preload('state', 'running', 'width', 'shedding', 'beatAt', 'leaseMs', 'gaps')
beat()
extendLease(lease, leaseMs)
if warning ~= '' then
  set('warning', warning)
  set('warningUntil', now + 3000)
end

-- After the width was lowered, the leases that renew first are told to stop the attempts that exceed it.
local live, shedding = tonumber(held[1]), tonumber(held[2] or 0)
local more = math.min(job.running - job.width - job.shedding, live - shedding)
if more > 0 then
  shedding = redis.call('HINCRBY', heldKey, 'shedding', int(more))
  add('shedding', more)
end
save()
return { job.state, shedding > 0 and live - shedding or -1 }
