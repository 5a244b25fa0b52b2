--@include clock
-- `job` is the hash at KEYS[1]. A field is read on first use (false if absent), and written by `save`.
local base = KEYS[1]
local TEXT = {
  state = 1, verdict = 1, reason = 1, detail = 1, upload = 1, names = 1, awaiting = 1, plan = 1, params = 1, origin = 1,
  store = 1,
}

local function decode(field, value)
  return value and (TEXT[field] and value or tonumber(value))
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
  for at = 1, #fields do job[fields[at]] = decode(fields[at], values[at]) end
end

local function set(field, value)
  job[field] = value
  changed[field] = true
end

local function add(field, amount)
  set(field, (job[field] or 0) + amount)
end

local function save()
  local pairsOf, size = {}, 0
  for field in pairs(changed) do
    pairsOf[size + 1], pairsOf[size + 2] = field, TEXT[field] and job[field] or int(job[field])
    size = size + 2
  end
  if size > 0 then redis.call('HSET', base, unpack(pairsOf)) end
end

local function hasEnded()
  return job.state == 'finished' or job.state == 'failed' or job.state == 'cancelled'
end

-- Asks the coordinators to look at this job now. It is only a hint, as their sweep comes by anyway.
local function callCoordinators()
  redis.pcall('PUBLISH', 'sb:jobs', base)
end
