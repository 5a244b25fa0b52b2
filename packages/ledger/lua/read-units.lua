#!lua flags=no-writes
-- Looks at up to `most` units from index `first`, and stops early once it has read much. With `wanted`, only units in
-- that state are returned. Returns 'missing', or { the index to go on from, then runs of units }. A run is { first
-- index, state, past, end of backoff, then each unit's item and result }, and a unit with a past has a run to itself.
-- The past of a unit that has succeeded is left out, unless `most` is 1.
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
  return not failedIn and 'running' or failedIn >= job.revivedBelow and 'failed' or 'waiting'
end

local reply, bytes, stop = { 0 }, 0, math.min(job.completions, first + most)

local function readAll(texts)
  for at = 1, #texts do bytes = bytes + #(texts[at] or '') end
  return texts
end

local function readPast(index, counter)
  bytes = bytes + PAST_BYTES
  return readAll(redis.call('HMGET', base .. ':past', fieldsOfPast(index, tonumber(string.match(counter, '^%d+')))))
end

local run, size, follows
while first < stop and bytes < MOST_BYTES do
  local count, indexes = math.min(BATCH, job.claimLimit, stop - first), {}
  for at = 1, count do indexes[at] = int(first + at - 1) end
  local done = redis.call('BITFIELD_RO', base .. ':done', 'GET', 'u' .. count, indexes[1])[1]
  local weight, counters, items, results = 2 ^ count, nil, nil, nil
  for at = 1, count do
    local index, state, counter, retryAt = first + at - 1, 'running', nil, nil
    weight = weight / 2
    if done >= weight then
      state, done = 'succeeded', done - weight
    elseif index >= job.cursor then
      state = 'pending'
    end
    if state == 'running' or most == 1 then
      counters = counters or redis.call('HMGET', base .. ':units', unpack(indexes))
      counter = counters[at]
    end
    if counter and state == 'running' then state, retryAt = stateOf(indexes[at]) end
    if wanted == '' or wanted == state then
      items = items or readAll(job.upload and readItems(job.upload, first, count) or {})
      if state == 'succeeded' then results = results or readAll(redis.call('HMGET', base .. ':results', unpack(indexes))) end
      if counter or index ~= follows or state ~= run[2] then
        run, size = { index, state, counter and readPast(indexes[at], counter) or {}, retryAt or 0 }, 4
        reply[#reply + 1] = run
      end
      run[size + 1], run[size + 2] = items[at] or '', results and results[at] or ''
      size, follows = size + 2, not counter and index + 1
    end
  end
  first = first + count
end
reply[1] = first
return reply
