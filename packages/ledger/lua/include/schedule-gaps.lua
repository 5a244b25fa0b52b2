--@include clock
-- A schedule's gaps never overlap. Each is the JSON of { start, end, cause, jobId or grid }, scored by its end.
local gaps = KEYS[1] .. ':gaps'

local function putGap(gap)
  redis.call('ZADD', gaps, int(gap['end']), cjson.encode(gap))
end

-- A gap with a grid can be cut into its periods again, so it joins a like one that ends where it starts.
local function openGap(gap)
  local text = gap.grid and redis.call('ZRANGE', gaps, int(gap.start), int(gap.start), 'BYSCORE')[1]
  local before = text and cjson.decode(text)
  if before and before.cause == gap.cause and before.grid == gap.grid then
    redis.call('ZREM', gaps, text)
    gap.start = before.start
  end
  putGap(gap)
end

-- Takes [from, to) out of the gaps. Returns false if there were too many for one call.
local function closeGaps(from, to)
  local MOST_CLOSED = 500
  local found = redis.call('ZRANGE', gaps, '(' .. int(from), '+inf', 'BYSCORE', 'LIMIT', 0, MOST_CLOSED)
  for _, text in ipairs(found) do
    local gap = cjson.decode(text)
    local start, finish = gap.start, gap['end']
    if start >= to then return true end
    redis.call('ZREM', gaps, text)
    if start < from then
      gap['end'] = from
      putGap(gap)
    end
    if finish > to then
      gap.start, gap['end'] = to, finish
      putGap(gap)
    end
  end
  return #found < MOST_CLOSED
end
