#!lua flags=no-writes
-- Looks at up to `most` units from index `first`, and stops early once it has read much. With `wanted`, only units in
-- that state are returned. Returns 'missing', or { the index to go on from, then for each unit: index, state, item,
-- result, past, end of backoff }. The past of a unit that has succeeded is left out, unless `most` is 1.
local incarnation, first, most, wanted = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
--@include items
--@include past
-- Reading a unit's past takes as long as reading this many more bytes.
local MOST_BYTES, PAST_BYTES, BATCH = 2 ^ 20, 3000, 16

if job.incarnation ~= incarnation or job.purging then return 'missing' end
-- Units that have succeeded are skipped by the bitmap, a bounded stretch at a time.
if wanted ~= '' and wanted ~= 'succeeded' and first < job.cursor then
  local stop = math.min(job.cursor, first + 2 ^ 23)
  local open = redis.call('BITPOS', base .. ':done', 0, int(first), int(stop - 1), 'BIT')
  local covered = 8 * redis.call('STRLEN', base .. ':done')
  first = math.max(first, open < 0 and math.min(stop, covered) or open)
end
if wanted == 'pending' then first = math.max(first, job.cursor) end
if wanted ~= '' and wanted ~= 'pending' and first >= job.cursor then return { job.completions } end

-- For a unit that has been tried and has not succeeded. Returns its state and the end of its backoff.
local function stateOf(index)
  local retryAt = tonumber(redis.call('ZSCORE', base .. ':waiting', index))
  if retryAt then return 'waiting', retryAt end
  local failedIn = tonumber(redis.call('ZSCORE', base .. ':failed', index))
  -- A retry that was refused has raised the generation without reviving anything.
  return not failedIn and 'running' or failedIn >= (job.revivedBelow or 0) and 'failed' or 'waiting'
end

local reply, bytes, stop = { 0 }, 0, math.min(job.completions, first + most)

local function readAll(texts)
  for _, text in ipairs(texts) do bytes = bytes + (text and #text or 0) end
  return texts
end

while first < stop and bytes < MOST_BYTES do
  local count, indexes = math.min(BATCH, job.claimLimit, stop - first), {}
  for at = 1, count do indexes[at] = int(first + at - 1) end
  local done = redis.call('BITFIELD_RO', base .. ':done', 'GET', 'u' .. count, indexes[1])[1]
  local counters, items, results = redis.call('HMGET', base .. ':units', unpack(indexes)), nil, nil
  for at = 1, count do
    local index, state, retryAt = first + at - 1, 'running', nil
    if bit.band(done, 2 ^ (count - at)) ~= 0 then
      state = 'succeeded'
    elseif index >= job.cursor then
      state = 'pending'
    elseif counters[at] then
      state, retryAt = stateOf(indexes[at])
    end
    if wanted == '' or wanted == state then
      local past = {}
      items = items or readAll(job.upload and readItems(job.upload, first, count) or {})
      if state == 'succeeded' then results = results or readAll(redis.call('HMGET', base .. ':results', unpack(indexes))) end
      if counters[at] and (state ~= 'succeeded' or most == 1) then
        local attempts = tonumber(string.match(counters[at], '^%d+'))
        past, bytes = readAll(redis.call('HMGET', base .. ':past', fieldsOfPast(indexes[at], attempts))), bytes + PAST_BYTES
      end
      reply[#reply + 1] = { index, state, items[at] or '', results and results[at] or '', past, retryAt or 0 }
    end
  end
  first = first + count
end
reply[1] = first
return reply
