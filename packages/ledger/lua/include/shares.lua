--@include teams
local function keysOf(team)
  return base .. ':shares:' .. team, base .. ':line:' .. team, base .. ':asked:' .. team
end

local function readShare(team, entry)
  local generation, grant, width = string.match(redis.call('HGET', (keysOf(team)), entry) or '', '^(%d+) (%d+) (%d+)$')
  return generation and { generation = tonumber(generation), grant = tonumber(grant), width = tonumber(width) }
end

local function addWidth(team, amount)
  if amount ~= 0 then redis.call('HINCRBY', base .. ':widths', team, int(amount)) end
end

local function leaveLine(team, entry)
  local _, lineKey, askedKey = keysOf(team)
  if redis.call('ZREM', lineKey, entry) == 1 then redis.call('HDEL', askedKey, entry) end
end

-- The oldest job that waits for width. A job that has stopped asking, as a paused job does, loses its turn.
local function firstInLine(team)
  local SILENT_MS, MOST_DROPPED = 7000, 100
  local _, lineKey, askedKey = keysOf(team)
  for _ = 1, MOST_DROPPED do
    local first = redis.call('ZRANGE', lineKey, 0, 0)[1]
    if not first or now - redis.call('HGET', askedKey, first) < SILENT_MS then return first end
    leaveLine(team, first)
  end
end
