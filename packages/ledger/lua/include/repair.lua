--@include lease
--@include endings
-- Redis does not roll back a script that fails, and every script writes the job's counters last. So the truth is where
-- the units are: each one below the cursor is in exactly one of :done, a lease's :held, :waiting and :failed. Where a
-- unit is in two, the earlier in that list stands. The counters are then taken from those keys.
local doneKey, waitingKey, failedKey = base .. ':done', base .. ':waiting', base .. ':failed'

local function countUnaccounted()
  return job.cursor - job.succeeded - job.running - job.waiting - job.revived - job.failedUnits
end

local function indexesHeldBy(lease)
  local indexes = {}
  for _, field in ipairs(redis.call('HKEYS', base .. ':held:' .. lease)) do
    if tonumber(field) then indexes[#indexes + 1] = field end
  end
  return indexes
end

-- Only the leases that expire first have their attempts counted. As leases are renewed, each comes first in its turn.
local function leasesAgree()
  local MOST_COUNTED, running, shedding = 16, 0, 0
  for at, lease in ipairs(redis.call('ZRANGE', base .. ':leases', 0, -1)) do
    local held = redis.call('HMGET', base .. ':held:' .. lease, 'count', 'shedding')
    if not held[1] or (at <= MOST_COUNTED and tonumber(held[1]) ~= #indexesHeldBy(lease)) then return false end
    running, shedding = running + held[1], shedding + (held[2] or 0)
  end
  return running == job.running and shedding == job.shedding
end

-- A bitmap over MOST_BITS takes too long to count at every visit. A success that is missing from `succeeded` is still
-- noticed: it upsets the leases' sum, or else its unit runs again and is then unaccounted for.
local function countersAgree()
  local MOST_BITS = 2 ^ 24
  return countUnaccounted() == 0 and leasesAgree()
    and job.waiting == redis.call('ZCARD', waitingKey)
    and job.revived + job.failedUnits == redis.call('ZCARD', failedKey)
    and job.offers == redis.call('ZCARD', base .. ':offers')
    and (job.cursor > MOST_BITS or job.succeeded == redis.call('BITCOUNT', doneKey))
end

local function isDone(index)
  return redis.call('GETBIT', doneKey, index) == 1
end

local function raiseCursorPast(index)
  set('cursor', math.max(job.cursor, index + 1))
end

-- Leaves each held unit with one attempt, under the lease that expires last. Returns the set of those units.
local function repairLeases()
  local isHeld, running, shedding = {}, 0, 0
  for _, lease in ipairs(redis.call('ZRANGE', base .. ':leases', 0, -1, 'REV')) do
    local heldKey, live = base .. ':held:' .. lease, 0
    for _, index in ipairs(indexesHeldBy(lease)) do
      raiseCursorPast(index)
      if isHeld[index] or isDone(index) then
        redis.call('HDEL', heldKey, index)
      else
        isHeld[index], live = true, live + 1
      end
    end
    local shed = math.min(live, tonumber(redis.call('HGET', heldKey, 'shedding') or 0))
    if live == 0 then closeLease(lease) else redis.call('HSET', heldKey, 'count', int(live), 'shedding', int(shed)) end
    running, shedding = running + live, shedding + shed
  end
  set('running', running)
  set('shedding', shedding)
  return isHeld
end

local function recountUnits()
  local MOST_RAISES = 2000
  for _ = 1, MOST_RAISES do
    local index = redis.call('BITPOS', doneKey, 1, int(job.cursor), -1, 'BIT')
    if index < job.cursor then break end
    raiseCursorPast(index)
  end
  set('succeeded', redis.call('BITCOUNT', doneKey))
  set('waiting', redis.call('ZCARD', waitingKey))
  set('revived', redis.call('ZCOUNT', failedKey, '-inf', '(' .. int(job.revivedBelow)))
  set('failedUnits', redis.call('ZCARD', failedKey) - job.revived)
  set('offers', redis.call('ZCARD', base .. ':offers'))
end

-- Takes the units that are somewhere else too out of a page of `key`. Returns where to go on from, or 0 at the end.
local function dropDuplicates(key, from, isHeld)
  local page = redis.call('ZSCAN', key, int(from), 'COUNT', 500)
  for at = 1, #page[2], 2 do
    local index = page[2][at]
    raiseCursorPast(index)
    if isHeld[index] or isDone(index) or (key == failedKey and redis.call('ZSCORE', waitingKey, index)) then
      redis.call('ZREM', key, index)
    end
  end
  return tonumber(page[1])
end

-- Gives units that are nowhere an interrupted attempt, so that they run again uncharged. Returns as dropDuplicates does.
local function requeueMissingUnits(from, isHeld)
  local MOST_LOOKED_AT, covered = 500, 8 * redis.call('STRLEN', doneKey)
  local message = 'A write to Redis was cut short, which lost the record of this attempt'
  local ending = { outcome = 'interrupted', error = cjson.encode({ name = 'Interrupted', message = message }) }
  for _ = 1, MOST_LOOKED_AT do
    if from < covered then
      local open = redis.call('BITPOS', doneKey, 0, int(from), int(covered - 1), 'BIT')
      from = open < 0 and covered or open
    end
    if from >= job.cursor or countUnaccounted() <= 0 then return 0 end
    local index = int(from)
    if not (isHeld[index] or redis.call('ZSCORE', waitingKey, index) or redis.call('ZSCORE', failedKey, index)) then
      endAttempts({ index }, { fenceNow() }, 'unknown', { ending })
    end
    from = from + 1
  end
  return from
end

-- Takes one bounded step of a repair, if one is under way or needed, and returns whether it did. `repairPass` and
-- `repairFrom` say where a large job's repair goes on at the next visit.
local function repair()
  local pass, from = job.repairPass, job.repairFrom
  if pass == 0 and countersAgree() then return false end
  local isHeld = repairLeases()
  if pass <= 1 then
    from = dropDuplicates(waitingKey, from, isHeld)
    pass = from == 0 and 2 or 1
  end
  if pass == 2 then
    from = dropDuplicates(failedKey, from, isHeld)
    pass = from == 0 and 3 or 2
  end
  recountUnits()
  if pass == 3 then
    from = requeueMissingUnits(from, isHeld)
    pass = from == 0 and 0 or 3
  end
  set('repairPass', pass)
  set('repairFrom', from)
  return true
end
