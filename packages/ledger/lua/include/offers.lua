--@include ready
--@include fence
-- An offer is the ledger's record of a slot in the task's queue. Only a recorded offer lets a worker claim, and only
-- once, so a doubled slot or a replayed call adds nothing.

-- Takes `count` numbers from the job's rising series. The random step is shorter than a script takes to run, so the
-- series never gets ahead of the clock, and fences rise from one job to the next too.
local function takeFences(count, seed)
  local first = math.max(fenceNow(), job.lastFence + 1) + seed % 32
  set('lastFence', first + count - 1)
  return first
end

-- How many more attempts could start now.
local function shortfall()
  if job.state ~= 'running' then return 0 end
  local room = job.width - job.running
  return math.max(0, math.min(room, countReady(room)))
end

local function dropOffer(offer)
  if redis.call('ZREM', base .. ':offers', offer) == 0 then return false end
  add('offers', -1)
  return true
end

-- Records offers for the caller to enqueue. The offers that are out divide the whole shortfall between them, so more
-- are needed only when none is left, or when `replenish` says that one was used up without filling its share.
local function topUp(replenish)
  local offers = {}
  if job.offers > 0 and not replenish then return offers end
  local short = shortfall()
  local count = short > 0 and math.min(short, job.spread) - job.offers or 0
  if count > 0 then
    local first = takeFences(count, 0)
    for at = 1, count do
      offers[at] = int(first + at - 1)
      redis.call('ZADD', base .. ':offers', int(now), offers[at])
    end
    add('offers', count)
  end
  return offers
end

-- Milliseconds until a backoff ends that the job has room for, or 0 if there is none.
local function nextRetryIn()
  return job.state == 'running' and job.running < job.width and nextBackoffEndsIn() or 0
end
