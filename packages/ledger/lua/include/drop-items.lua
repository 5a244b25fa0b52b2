--@include job
--@include items
local function dropLines(upload)
  local MOST_CHUNKS = 100
  local uploadKey = base .. ':upload:' .. upload
  local count = tonumber(redis.call('HGET', uploadKey, 'count') or 0)
  for _ = 1, MOST_CHUNKS do
    if count == 0 then
      redis.call('UNLINK', uploadKey, uploadKey .. ':fingerprints')
      return true
    end
    redis.call('UNLINK', chunkKey(upload, count - 1))
    count = math.floor((count - 1) / CHUNK) * CHUNK
  end
  redis.call('HSET', uploadKey, 'count', int(count), 'dropped', '1')
  return false
end

-- Deletes the last chunks of an upload and then of its notes, and returns whether all has gone.
local function dropItems(upload)
  return dropLines(upload) and dropLines(upload .. ':notes')
end
