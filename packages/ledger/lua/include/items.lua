--@include clock
-- Items are JSON lines, kept in lists of 1,000 under the name of their upload. Their notes (see item-notes.ts), if
-- they have any, are kept the same way under that name plus ':notes'.
local CHUNK = 1000

local function chunkKey(upload, index)
  return KEYS[1] .. ':items:' .. upload .. ':' .. int(index / CHUNK)
end

local function readItems(upload, first, count)
  local all
  while count > 0 do
    local at = first % CHUNK
    local size = math.min(count, CHUNK - at)
    local items = redis.call('LRANGE', chunkKey(upload, first), int(at), int(at + size - 1))
    if all then
      for _, item in ipairs(items) do all[#all + 1] = item end
    else
      all = items
    end
    first, count = first + size, count - size
  end
  return all or {}
end
