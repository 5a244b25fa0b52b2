--@include job
-- :past has each unit's latest attempts in a ring of fields, and the stack trace of its last. Adding to it reads nothing,
-- which matters as Lua hashes every byte of every string that it makes.
local KEPT_ATTEMPTS = 10

local function remember(index, attempt, record, stack)
  local key, place = base .. ':past', index .. ':' .. attempt % KEPT_ATTEMPTS
  if stack then return redis.call('HSET', key, place, record, index .. ':stack', stack) end
  redis.call('HSET', key, place, record)
  if attempt > 1 then redis.call('HDEL', key, index .. ':stack') end
end

-- The stack trace's field, then those of the attempts, oldest first.
local function fieldsOfPast(index, attempts)
  local fields = { index .. ':stack' }
  for attempt = math.max(1, attempts - KEPT_ATTEMPTS + 1), attempts do
    fields[#fields + 1] = index .. ':' .. attempt % KEPT_ATTEMPTS
  end
  return unpack(fields)
end
