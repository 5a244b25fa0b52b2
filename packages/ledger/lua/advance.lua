#!lua
-- Settles a lease's ended attempts and claims their successors; with an offer, it claims that offer's share as well.
--
-- A call never claims more than it settled, plus the share of an offer that it used up. A replay therefore claims
-- nothing, and the last claim of each lane is kept so that the replay can return it.
--
-- ARGV after the named ones: the index of each ended attempt, then each fence, then each result (JSON or empty), then
-- each ending (JSON, or empty for a success that needs no record).
-- Returns 'gone' if the lease has been closed or reaped, and otherwise
--   { state, live attempts under the lease, claim, items, new offers, next retry in ms, refused indexes, job's brief }.
local lease, lane, call, successors, offer, seats, opening = unpack(ARGV, 1, 7)
local INDEXES = 7
local ended = (#ARGV - INDEXES) / 4
local FENCES, RESULTS, ENDINGS = INDEXES + ended, INDEXES + 2 * ended, INDEXES + 3 * ended
--@include lease
--@include claim
--@include endings
--@include done

local heldKey = base .. ':held:' .. lease
local held = redis.call('HMGET', heldKey, 'count', 'worker', 'shedding', lane, unpack(ARGV, INDEXES + 1, FENCES))
local live, worker, shedding, lastClaim = tonumber(held[1]), held[2], tonumber(held[3]), held[4]
preload('state', 'width', 'completions', 'cursor', 'running', 'succeeded', 'waiting', 'revived', 'offers', 'lastFence',
  'upload', 'startedAt', 'deadlineAt', 'claimLimit')
if not job.state or (not live and opening == '') then return 'gone' end

local function reply(claimed, offers, refused)
  local brief = opening ~= '' and claimed and redis.call('HMGET', base, 'plan', 'params', 'origin', 'incarnation')
  return { job.state, live, claimed or {}, claimed and itemsOf(claimed) or '', offers, nextRetryIn(), refused, brief or {} }
end

if lastClaim then
  local last = cmsgpack.unpack(lastClaim)
  if last[1] == call then return reply(last[2], last[3], last[4]) end
end

local seed = tonumber(call)
local settled, succeeded, results, refused = {}, {}, {}, {}
checkDeadline()
for at = 1, ended do
  local index, fence, result, ending = ARGV[INDEXES + at], ARGV[FENCES + at], ARGV[RESULTS + at], ARGV[ENDINGS + at]
  if held[4 + at] ~= fence or settled[index] then
    refused[#refused + 1] = tonumber(index)
  else
    settled[#settled + 1], settled[index] = index, true
    if ending ~= '' then
      ending = cjson.decode(ending)
      math.randomseed((seed + at * 7919) % 2147483647)
      endAttempt(index, fence, worker, ending)
    end
    if ending == '' or ending.outcome == 'succeeded' then
      succeeded[#succeeded + 1] = index
      if result ~= '' then
        results[#results + 1] = index
        results[#results + 1] = result
      end
    end
  end
end

local fields = {}
live = (live or 0) - #settled
if #settled > 0 then
  redis.call('HDEL', heldKey, unpack(settled))
  add('running', -#settled)
  if #succeeded > 0 then markDone(succeeded) end
  if #results > 0 then redis.call('HSET', base .. ':results', unpack(results)) end
  if shedding and shedding > 0 then
    add('shedding', -math.min(shedding, #settled))
    fields = { 'shedding', int(math.max(0, shedding - #settled)) }
  end
end

local most, share = math.min(tonumber(successors), #settled), 0
if offer ~= '' and dropOffer(offer) then
  opening = opening ~= '' and cjson.decode(opening) or opening
  -- The task's own exclusive name may be news: no worker had declared it when the job was admitted.
  for _, name in ipairs(opening ~= '' and job.state == 'running' and opening.names or {}) do
    if not string.find(' ' .. job.names .. ' ', ' ' .. name .. ' ', 1, true) then
      set('names', job.names == '' and name or job.names .. ' ' .. name)
      set('state', 'pending')
      set('admitted', 0)
      callCoordinators()
    end
  end
  share = math.max(0, math.ceil((shortfall() - most) / (job.offers + 1)))
  most = most + math.min(share, tonumber(seats))
end

-- An expired lease may still settle, but starts nothing.
if most > 0 and worker and redis.call('EXISTS', base .. ':lease:' .. lease) == 0 then most = 0 end
local count, claimed = claim(most, seed)
live = live + count
conclude()
local offers = topUp(count < #settled + share)

if live == 0 then
  if worker then closeLease(lease) end
else
  if not worker then
    extendLease(lease, int(opening.leaseMs))
    fields = { 'worker', opening.worker }
    if job.running == count then
      set('beatAt', now)
      set('leaseMs', opening.leaseMs)
    else
      set('leaseMs', math.max(job.leaseMs, opening.leaseMs))
    end
  end
  if claimed then
    fields[#fields + 1] = lane
    fields[#fields + 1] = cmsgpack.pack({ call, claimed, offers, refused })
    listFences(fields, claimed)
  end
  redis.call('HSET', heldKey, 'count', int(live), unpack(fields))
end
save()
return reply(claimed, offers, refused)
