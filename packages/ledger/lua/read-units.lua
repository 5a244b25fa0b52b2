#!lua flags=no-writes
-- Looks at up to `most` units from index `first`, and stops early once the reply is large. With `wanted`, only units in
-- that state are returned. Returns 'missing', or { the index to go on from, then for each unit: index, state, item,
-- result, record, end of backoff }.
local incarnation, first, most, wanted = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
--@include job
--@include items
local REPLY_BYTES, BATCH = 2 ^ 21, 25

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

local reply, bytes, stop = { 0 }, 0, math.min(job.completions, first + most)
while first < stop and bytes < REPLY_BYTES do
  local count, indexes = math.min(BATCH, job.claimLimit, stop - first), {}
  for at = 1, count do indexes[at] = int(first + at - 1) end
  local done = redis.call('BITFIELD_RO', base .. ':done', 'GET', 'u' .. count, indexes[1])[1]
  local results = redis.call('HMGET', base .. ':results', unpack(indexes))
  local records = redis.call('HMGET', base .. ':units', unpack(indexes))
  local items = job.upload and readItems({}, job.upload, first, count) or {}
  for at = 1, count do
    local index, state, retryAt = first + at - 1, 'running', nil
    if bit.band(done, 2 ^ (count - at)) ~= 0 then
      state = 'succeeded'
    elseif index >= job.cursor then
      state = 'pending'
    elseif records[at] then
      retryAt = tonumber(redis.call('ZSCORE', base .. ':waiting', indexes[at]))
      local failedIn = tonumber(redis.call('ZSCORE', base .. ':failed', indexes[at]))
      -- A retry that was refused has raised the generation without reviving anything.
      local failed = failedIn and failedIn >= (job.revivedBelow or 0)
      state = failed and 'failed' or (retryAt or failedIn) and 'waiting' or state
    end
    if wanted == '' or wanted == state then
      local item, result, record = items[at] or '', results[at] or '', records[at] or ''
      reply[#reply + 1] = { index, state, item, result, record, retryAt or 0 }
      bytes = bytes + #item + #result + #record
    end
  end
  first = first + count
end
reply[1] = first
return reply
