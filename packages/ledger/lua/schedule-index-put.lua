#!lua flags=allow-oom
-- Lists a schedule in the index and makes it due at `wakeAt`, unless a later revision is listed already. With no
-- summary, it takes the schedule out. KEYS[1] maps each schedule to its revision, a space and its summary.
local path, revision, wakeAt, summary = unpack(ARGV)

local listed = redis.call('HGET', KEYS[1], path)
if listed and tonumber(string.match(listed, '^%d+')) > tonumber(revision) then return 'ok' end
if summary == '' then
  redis.call('HDEL', KEYS[1], path)
  redis.call('ZREM', KEYS[1] .. ':names', path)
  redis.call('ZREM', KEYS[1] .. ':due', path)
else
  redis.call('HSET', KEYS[1], path, revision .. ' ' .. summary)
  redis.call('ZADD', KEYS[1] .. ':names', '0', path)
  redis.call('ZADD', KEYS[1] .. ':due', wakeAt, path)
end
return 'ok'
