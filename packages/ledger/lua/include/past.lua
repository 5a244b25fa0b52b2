--@include job
-- :past has each unit's latest attempts in a ring of fields, and the stack trace of its last. Adding to it reads nothing,
-- which matters as Lua hashes every byte of every string that it makes.
local KEPT_ATTEMPTS = 10

local function placeOf(index, attempt)
  return string.format('%s:%d', index, attempt % KEPT_ATTEMPTS)
end

-- Adds to `fields` what the caller is to set in :past.
local function remember(fields, index, attempt, record, stack)
  fields[#fields + 1], fields[#fields + 2] = placeOf(index, attempt), record
  if stack then
    fields[#fields + 1], fields[#fields + 2] = index .. ':stack', stack
  elseif attempt > 1 then
    redis.call('HDEL', base .. ':past', index .. ':stack')
  end
end

-- The stack trace's field, then those of the attempts, oldest first.
local function fieldsOfPast(index, attempts)
  local fields = { index .. ':stack' }
  for attempt = math.max(1, attempts - KEPT_ATTEMPTS + 1), attempts do
    fields[#fields + 1] = placeOf(index, attempt)
  end
  return unpack(fields)
end
