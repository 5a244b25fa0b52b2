#!lua flags=no-writes
-- One step of a scan. Returns { next cursor, { description, time last seen } of each worker seen within `silentMs` }.
local cursor, silentMs = ARGV[1], tonumber(ARGV[2])
--@include clock

local scan, workers = redis.call('ZSCAN', KEYS[1] .. ':seen', cursor, 'COUNT', 500), {}
for at = 1, #scan[2], 2 do
  local id, seenAt = scan[2][at], scan[2][at + 1]
  if now - seenAt <= silentMs then workers[#workers + 1] = { redis.call('HGET', KEYS[1], id), seenAt } end
end
return { scan[1], workers }
