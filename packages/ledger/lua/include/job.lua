--@include clock
-- `job` is the hash at KEYS[1], whose fields src/jobs/job-fields.ts describes. A field is read on first use, changed by
-- `set` or `add`, and written by `save`.
local base = KEYS[1]

-- An absent number is 0. An absent text or optional number is false.
local function decode(field, value)
  --@schema isText
  if isText then return value end
  if value then return tonumber(value) end
  --@schema isOptional
  return not isOptional and 0
end

local job = setmetatable({}, {
  __index = function(fields, field)
    local value = decode(field, redis.call('HGET', base, field))
    fields[field] = value
    return value
  end,
})
local changed = {}

local function preload(...)
  local fields, values = { ... }, redis.call('HMGET', base, ...)
  for at = 1, #fields do
    if not changed[fields[at]] then job[fields[at]] = decode(fields[at], values[at]) end
  end
end

local function set(field, value)
  job[field] = value
  changed[field] = true
end

local function add(field, amount)
  set(field, job[field] + amount)
end

local function save()
  -- With room for the usual changes, as a table that grows is copied again and again.
  local pairsOf, size = { 0, 0, 0, 0, 0, 0, 0, 0 }, 0
  for field in pairs(changed) do
    local value = job[field]
    pairsOf[size + 1], pairsOf[size + 2] = field, type(value) == 'number' and int(value) or value
    size = size + 2
  end
  if size > 0 then redis.call('HSET', base, unpack(pairsOf, 1, size)) end
end

local function hasEnded()
  return job.state == 'finished' or job.state == 'failed' or job.state == 'cancelled'
end

-- Asks the coordinators to look at this job now. It is only a hint, as their sweep comes by anyway.
local function notifyCoordinators()
  redis.pcall('PUBLISH', 'sb:jobs', base)
end
