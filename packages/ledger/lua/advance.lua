#!lua
-- Settles a lease's ended attempts and claims their successors; with an offer, it claims that offer's share as well.
--
-- A call never claims more than it settled, plus the share of an offer that it used up. A replay therefore claims
-- nothing, and the last claim of each lane is kept so that the replay can return it.
--
-- The named values are one JSON list, as each argument costs the client more than it costs to decode here. `endings`
-- has false for a success that needs no record, and is false if all are such. The rest of ARGV, if any, is each ended
-- attempt's result: JSON, or empty.
-- Returns 'gone' if the lease has been closed or reaped, and otherwise { state, live attempts under the lease, attempts
--   refused, next retry in ms, claim, items, new offers, the job's definition }, less those at the end that are empty.
local lease, lane, call, successors, indexes, fences, endings, offer, opening = unpack(cjson.decode(ARGV[1]))
--@include lease
--@include claim
--@include verdict
--@include done

local heldKey = base .. ':held:' .. lease
local held = redis.call('HMGET', heldKey, 'count', 'worker', 'shedding', lane, unpack(indexes))
local live, worker, shedding, lastClaim = tonumber(held[1]), held[2], held[3], held[4]
preload('state', 'width', 'completions', 'cursor', 'running', 'succeeded', 'waiting', 'revived', 'offers', 'lastFence',
  'upload', 'deadlineAt', 'claimLimit')
if not job.state or (not live and not opening) then return 'gone' end

local function reply(refused, claimed, offers)
  local definition = opening and claimed and redis.call('HMGET', base, 'plan', 'params', 'origin', 'incarnation', 'identity') or nil
  local items = claimed and itemsOf(claimed) or {}
  return { job.state, live, refused, nextRetryIn(), claimed or {}, items, (definition or offers[1]) and offers, definition }
end

if lastClaim and string.sub(lastClaim, 1, #call) == call then
  return reply(cmsgpack.unpack(string.sub(lastClaim, #call + 1)))
end

-- Attempts whose fences do not match are taken out of the lists, so that in the usual case there is no list to build.
local seed, refused = tonumber(call), 0
for at = #indexes, 1, -1 do
  if held[4 + at] ~= fences[at] then
    refused = refused + 1
    table.remove(indexes, at)
    table.remove(fences, at)
    table.remove(ARGV, 1 + at)
    if endings then table.remove(endings, at) end
  end
end

local settled, succeeded = #indexes, indexes
checkDeadline()
if endings then
  --@include endings
  math.randomseed(seed % 2147483647)
  succeeded = endAttempts(indexes, fences, worker, endings)
end
live = (live or 0) - settled
if settled > 0 then
  -- In this order, a call that is cut short leaves no success without its result, and its replay can still settle.
  if ARGV[2] then
    local results = {}
    for at = 1, settled do
      if ARGV[1 + at] ~= '' then results[#results + 1], results[#results + 2] = indexes[at], ARGV[1 + at] end
    end
    if results[1] then redis.call('HSET', base .. ':results', unpack(results)) end
  end
  if #succeeded > 0 then markDone(succeeded) end
  redis.call('HDEL', heldKey, unpack(indexes))
  add('running', -settled)
  if shedding and shedding ~= '0' then
    local shed = math.min(tonumber(shedding), settled)
    add('shedding', -shed)
    redis.call('HINCRBY', heldKey, 'shedding', int(-shed))
  end
end

local most, share = math.min(successors, settled), 0
if offer and dropOffer(offer.id) then
  -- The job lacks its task's exclusive name if no worker had declared that name at admission. It is then admitted again.
  for _, name in ipairs(opening and job.state == 'running' and opening.names or {}) do
    if not string.find(' ' .. job.names .. ' ', ' ' .. name .. ' ', 1, true) then
      set('names', job.names == '' and name or job.names .. ' ' .. name)
      set('state', 'pending')
      set('admitted', 0)
      notifyCoordinators()
    end
  end
  share = math.max(0, math.ceil((shortfall() - most) / (job.offers + 1)))
  most = most + math.min(share, offer.seats)
end

-- An expired lease may still settle, but starts nothing.
if most > 0 and worker and redis.call('EXISTS', base .. ':lease:' .. lease) == 0 then most = 0 end
local count, claimed = claim(most, seed)
live = live + count
conclude()
local offers = topUp(count < settled + share)

if live == 0 then
  if worker then closeLease(lease) end
elseif claimed then
  if not worker then
    extendLease(lease, int(opening.leaseMs))
    redis.call('HSET', heldKey, 'worker', opening.worker)
    if job.startedAt == 0 then set('startedAt', now) end
    if job.running == count then
      set('beatAt', now)
      set('leaseMs', opening.leaseMs)
    else
      set('leaseMs', math.max(job.leaseMs, opening.leaseMs))
    end
  end
  local fields = { 'count', int(live), lane, call .. cmsgpack.pack(refused, claimed, offers) }
  redis.call('HSET', heldKey, unpack(listFences(fields, claimed)))
else
  redis.call('HSET', heldKey, 'count', int(live))
end
save()
return reply(refused, claimed, offers)
