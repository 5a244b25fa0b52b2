-- Items are JSON lines, kept in lists of 1,000 under the name of their upload.
local CHUNK = 1000

local function chunkKey(upload, index)
  return KEYS[1] .. ':items:' .. upload .. ':' .. math.floor(index / CHUNK)
end

-- Adds `count` items, from index `first` on, to the list `into`.
local function readItems(into, upload, first, count)
  while count > 0 do
    local at = first % CHUNK
    local size = math.min(count, CHUNK - at)
    local items = redis.call('LRANGE', chunkKey(upload, first), tostring(at), tostring(at + size - 1))
    for _, item in ipairs(items) do into[#into + 1] = item end
    first, count = first + size, count - size
  end
  return into
end
