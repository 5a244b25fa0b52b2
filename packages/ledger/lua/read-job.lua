#!lua flags=no-writes
-- Returns the job's fields, as the JSON lists in ARGV name them: the texts, and the numbers joined by spaces, which is far
-- cheaper for a client to read. Then Redis's time, the end of its first backoff, and its latest errors.
--@include clock
local base = KEYS[1]
local first = redis.call('ZRANGE', base .. ':waiting', 0, 0, 'WITHSCORES')
local texts = redis.call('HMGET', base, unpack(cjson.decode(ARGV[1])))
local numbers = redis.call('HMGET', base, unpack(cjson.decode(ARGV[2])))
for at = 1, #numbers do numbers[at] = numbers[at] or '0' end
return { texts, table.concat(numbers, ' '), now, tonumber(first[2] or 0), redis.call('LRANGE', base .. ':errors', 0, -1) }
