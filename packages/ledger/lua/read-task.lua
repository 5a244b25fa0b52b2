#!lua flags=no-writes
-- Returns { the number of workers that took work for the task in the last `silentMs`, its exclusive name or '' }.
local task, silentMs = unpack(ARGV)
--@include clock

return {
  redis.call('ZCOUNT', KEYS[1] .. ':task:' .. task, int(now - silentMs), '+inf'),
  redis.call('HGET', KEYS[1] .. ':exclusive', task) or '',
}
