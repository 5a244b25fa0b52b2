--@include job
--@include items
-- Deletes the last chunks of an upload, and returns whether it has all gone.
local function dropItems(upload)
  local MOST_CHUNKS = 100
  local uploadKey = base .. ':upload:' .. upload
  local count = tonumber(redis.call('HGET', uploadKey, 'count') or 0)
  for _ = 1, MOST_CHUNKS do
    if count == 0 then
      redis.call('DEL', uploadKey)
      return true
    end
    redis.call('UNLINK', chunkKey(upload, count - 1))
    count = math.floor((count - 1) / CHUNK) * CHUNK
  end
  redis.call('HSET', uploadKey, 'count', int(count), 'dropped', '1')
  return false
end
