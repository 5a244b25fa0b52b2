--@include job
-- :checkpoints maps a unit to the JSON references of its kept checkpoints, one a line, newest first.
local checkpointsKey = KEYS[1] .. ':checkpoints'

local function readKept(index)
  local kept = {}
  for line in string.gmatch(redis.call('HGET', checkpointsKey, index) or '', '[^\n]+') do kept[#kept + 1] = line end
  return kept
end

local function writeKept(index, kept)
  if #kept == 0 then return redis.call('HDEL', checkpointsKey, index) end
  redis.call('HSET', checkpointsKey, index, table.concat(kept, '\n'))
end

-- The fence of the attempt that wrote a key, and the number of the save within that attempt.
local function saveOf(key)
  local fence, number = string.match(key, '(%d+)%-(%d+)%.state$')
  return tonumber(fence), tonumber(number)
end

local function isLaterSave(key, other)
  local fence, number = saveOf(key)
  local otherFence, otherNumber = saveOf(other)
  return fence > otherFence or (fence == otherFence and number > otherNumber)
end

-- The key of the latest save that the unit has ever had, or false. :dropped holds that key once it has left the list, so
-- that a checkpoint which was dropped on purpose is not taken for one that the ledger has forgotten.
local function latestKey(index)
  local newest, dropped = readKept(index)[1], redis.call('HGET', base .. ':dropped', index)
  local key = newest and cjson.decode(newest).key
  return key and (not dropped or isLaterSave(key, dropped)) and key or dropped
end

-- Whether `key` is later than every save that the unit has had. So a replayed commit is never new, however late it comes.
local function isNewSave(index, key)
  local latest = latestKey(index)
  return not latest or isLaterSave(key, latest)
end

-- Removes the references for which `goes(reference)` holds, and returns how many that were.
local function dropKept(index, goes)
  local before, kept = readKept(index), {}
  for _, line in ipairs(before) do
    if not goes(cjson.decode(line)) then kept[#kept + 1] = line end
  end
  if kept[1] ~= before[1] then redis.call('HSET', base .. ':dropped', index, latestKey(index)) end
  writeKept(index, kept)
  return #before - #kept
end

local function isRunning(index)
  return tonumber(index) < job.cursor and redis.call('GETBIT', base .. ':done', index) == 0
    and not redis.call('ZSCORE', base .. ':waiting', index) and not redis.call('ZSCORE', base .. ':failed', index)
end
