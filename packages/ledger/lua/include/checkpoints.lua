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

local function isSameState(line, other)
  return cjson.decode(line).fingerprint == cjson.decode(other).fingerprint
end

-- Removes the references for which `goes(reference)` holds, and returns how many that were.
local function dropKept(index, goes)
  local before, kept = readKept(index), {}
  for _, line in ipairs(before) do
    if not goes(cjson.decode(line)) then kept[#kept + 1] = line end
  end
  writeKept(index, kept)
  return #before - #kept
end
