#!lua flags=no-writes
-- Returns the job's fields, as the JSON lists in ARGV name them: the texts, and the numbers joined by spaces, which is far
-- cheaper for a client to read. Then Redis's time, its ready units, the ms until a backoff ends, and its latest errors.
--@include ready
local textFields, numberFields = cjson.decode(ARGV[1]), cjson.decode(ARGV[2])
local texts, numbers = redis.call('HMGET', base, unpack(textFields)), redis.call('HMGET', base, unpack(numberFields))
for at = 1, #numbers do
  numbers[at] = numbers[at] or '0'
  job[numberFields[at]] = tonumber(numbers[at])
end

-- A damaged key must not hide the status, which is where the damage is reported.
local function unlessDamaged(fallback, read, ...)
  local isRead, value = pcall(read, ...)
  return isRead and value or fallback
end

return {
  texts, table.concat(numbers, ' '), now, unlessDamaged(0, countReady, math.huge), unlessDamaged(0, nextBackoffEndsIn),
  unlessDamaged({}, redis.call, 'LRANGE', base .. ':errors', 0, -1),
}
