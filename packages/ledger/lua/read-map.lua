#!lua flags=no-writes
-- Counts the units from `from` up to `to` by state, in cells of `size`. Returns 'missing', or { 1 if no count is an
-- estimate, then for each cell: succeeded, running, waiting, failed }. The rest of a cell has never been tried.
-- The bitmap gives the successes, and so the number of the others, exactly. The waiting and the failed are not kept in
-- order of index: a small set is read whole, and a large one is estimated from a sample of each cell's open units.
local incarnation, from, to, size = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
--@include job
local MOST_READ, PROBES = 1000, 4

if job.incarnation ~= incarnation or job.purging then return 'missing' end
local done, waitingKey, failedKey = base .. ':done', base .. ':waiting', base .. ':failed'
local covered, revivedBelow = 8 * redis.call('STRLEN', done), job.revivedBelow

local function countByCell(key, least, most)
  if redis.call('ZCOUNT', key, least, most) > MOST_READ then return nil end
  local counts = {}
  for _, index in ipairs(redis.call('ZRANGE', key, least, most, 'BYSCORE')) do
    local cell = math.floor((index - from) / size)
    counts[cell] = (counts[cell] or 0) + 1
  end
  return counts
end

-- Open units, from places spread over the cell. With no more than PROBES of them, it finds them all.
local function pickOpen(first, stop, open)
  local picked, at = {}, first
  for probe = 0, math.min(open, PROBES) - 1 do
    if open > PROBES then at = math.max(at, first + math.floor((stop - first) * probe / PROBES)) end
    if at < covered and at < stop then
      at = redis.call('BITPOS', done, '0', int(at), int(stop - 1), 'BIT')
      if at < 0 then at = math.min(stop, covered) end
    end
    if at >= stop then break end
    picked[#picked + 1], at = int(at), at + 1
  end
  return picked
end

local kinds = {
  { key = waitingKey, least = 0, below = math.huge, counts = countByCell(waitingKey, '-inf', '+inf') },
  { key = failedKey, least = 0, below = revivedBelow, counts = countByCell(failedKey, '-inf', '(' .. revivedBelow) },
  { key = failedKey, least = revivedBelow, below = math.huge, counts = countByCell(failedKey, revivedBelow, '+inf') },
}

local reply = { 1 }
for cell = 0, math.ceil((to - from) / size) - 1 do
  local first = from + cell * size
  local stop = math.max(first, math.min(to, first + size, job.cursor))
  local succeeded = stop > first and redis.call('BITCOUNT', done, int(first), int(stop - 1), 'BIT') or 0
  local open, counts, picked = stop - first - succeeded, {}, nil
  local left = open
  for at, kind in ipairs(kinds) do
    counts[at] = kind.counts and kind.counts[cell] or 0
    left = left - counts[at]
  end
  for at, kind in ipairs(kinds) do
    if left > 0 and not kind.counts then
      picked = picked or pickOpen(first, stop, open)
      local hits = 0
      for _, score in ipairs(redis.call('ZMSCORE', kind.key, unpack(picked))) do
        if score and tonumber(score) >= kind.least and tonumber(score) < kind.below then hits = hits + 1 end
      end
      counts[at] = math.min(left, math.floor(open * hits / #picked + 0.5))
      left = left - counts[at]
      if #picked < open then reply[1] = 0 end
    end
  end
  reply[#reply + 1] = { succeeded, left, counts[1] + counts[2], counts[3] }
end
return reply
