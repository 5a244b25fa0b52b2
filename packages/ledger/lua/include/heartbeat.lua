--@include job
local function visitEvery()
  return math.max(200, math.min(2000, job.leaseMs / 5))
end

-- Renewals and the sweep both write the job's heartbeat. A gap in it means that Redis was away, so that no worker
-- could renew, and reaping then waits one lease length.
-- Several gaps in a row mean a slow sweep instead, which must not put reaping off for ever.
local function beat()
  local MOST_GAPS_IN_A_ROW = 3
  if now - job.beatAt <= 1.5 * visitEvery() + 500 then
    if job.gaps > 0 then set('gaps', 0) end
  elseif job.gaps < MOST_GAPS_IN_A_ROW then
    add('gaps', 1)
    set('reapAfter', now + job.leaseMs)
  end
  set('beatAt', now)
end
