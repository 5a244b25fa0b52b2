--@include offers
--@include items
-- Moves up to `most` members of a sorted set, with scores up to `upTo`, to `again` as index, attempt, share limit, index, ...
local function takeAgain(again, name, upTo, most)
  local indexes = redis.call('ZRANGE', base .. name, '-inf', upTo, 'BYSCORE', 'LIMIT', '0', int(most))
  if #indexes == 0 then return 0 end
  redis.call('ZREM', base .. name, unpack(indexes))
  local limits = redis.call('HMGET', base .. ':share-limits', unpack(indexes))
  for at, counters in ipairs(redis.call('HMGET', base .. ':units', unpack(indexes))) do
    again[#again + 1] = tonumber(indexes[at])
    again[#again + 1] = string.match(counters or '0', '^%d+') + 1
    again[#again + 1] = tonumber(limits[at] or 0)
  end
  return #indexes
end

-- Claims up to `most` units, those that have run before first, and returns their number and the claim: the first fence, the
-- first fresh index, the number of fresh units, then for each of the others its index, its attempt's number and its
-- share limit (see endings.lua) or 0.
local function claim(most, seed)
  if job.state ~= 'running' then return 0 end
  -- The job's limit keeps the reply small where items are large.
  most = math.min(most, job.width - job.running, job.claimLimit)
  local claimed, count = { 0, job.cursor, 0 }, 0
  if count < most and job.waiting > 0 then
    count = takeAgain(claimed, ':waiting', int(now), most)
    add('waiting', -count)
  end
  if count < most and job.revived > 0 then
    local revived = takeAgain(claimed, ':failed', '(' .. job.generation, most - count)
    add('revived', -revived)
    count = count + revived
  end
  claimed[3] = math.max(0, math.min(most - count, job.completions - job.cursor))
  count = count + claimed[3]
  if count == 0 then return 0 end
  claimed[1] = takeFences(count, seed)
  add('cursor', claimed[3])
  add('running', count)
  return count, claimed
end

-- Adds index, fence, index, ... for a claim to `fields`. Fresh units come first.
local function listFences(fields, claimed)
  local fence, size = claimed[1], #fields
  for index = claimed[2], claimed[2] + claimed[3] - 1 do
    fields[size + 1], fields[size + 2], size, fence = int(index), int(fence), size + 2, fence + 1
  end
  for at = 4, #claimed, 3 do
    fields[size + 1], fields[size + 2], size, fence = int(claimed[at]), int(fence), size + 2, fence + 1
  end
  return fields
end

local function linesOf(claimed, upload)
  local lines = readItems(upload, claimed[2], claimed[3])
  for at = 4, #claimed, 3 do lines[#lines + 1] = readItems(upload, claimed[at], 1)[1] end
  return lines
end

-- The claimed units' items, and then their notes if the job has any.
local function itemsOf(claimed)
  if not job.upload then return {} end
  local items = linesOf(claimed, job.upload)
  if job.hasNotes then
    for _, note in ipairs(linesOf(claimed, job.upload .. ':notes')) do items[#items + 1] = note end
  end
  return items
end
