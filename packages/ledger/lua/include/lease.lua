--@include job
-- The attempts of one job in one worker hold one lease between them, since they live and die with that process.
--   :lease:ID  the expiring key
--   :held:ID   index → fence for each live attempt; and count, worker, shedding and each lane's last claim
--   :leases    ID by expiry, for the reaper
local function extendLease(lease, leaseMs)
  redis.call('SET', base .. ':lease:' .. lease, '1', 'PX', leaseMs)
  redis.call('ZADD', base .. ':leases', int(now + leaseMs), lease)
end

local function closeLease(lease)
  redis.call('DEL', base .. ':lease:' .. lease, base .. ':held:' .. lease)
  redis.call('ZREM', base .. ':leases', lease)
end
