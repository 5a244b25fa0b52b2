#!lua
-- Appends lines of JSON to an upload. Lines that an earlier try of this call stored must be sent unchanged.
-- Returns 'ok'; 'gap' if `offset` is past the end; 'differs'; or 'closed' if the upload was dropped, or a job runs on it.
-- `fingerprints` has as many bytes for each line, or is empty. Each further argument is one or more lines.
local upload, offset, fingerprints = ARGV[1], tonumber(ARGV[2]), ARGV[3]
--@include job
--@include items

local uploadKey = base .. ':upload:' .. upload
local stored = redis.call('HMGET', uploadKey, 'count', 'longest', 'dropped')
local count, longest = tonumber(stored[1] or 0), tonumber(stored[2] or 1)
if stored[3] then return 'closed' end
if offset > count then return 'gap' end

-- The stored lines can be far larger than those that were sent, so they are compared a few at a time.
local step = math.ceil(2 ^ 19 / longest)
local items, size = {}, 0
for at = 4, #ARGV do
  local lines, from = ARGV[at], 1
  while from <= #lines do
    local stop = string.find(lines, '\n', from, true) or #lines + 1
    size = size + 1
    items[size] = stop - from == #lines and lines or string.sub(lines, from, stop - 1)
    if stop - from > longest then longest = stop - from end
    from = stop + 1
  end
end

local known = math.min(size, count - offset)
for before = 0, known - 1, step do
  for at, item in ipairs(readItems(upload, offset + before, math.min(step, known - before))) do
    if item ~= items[before + at] then return 'differs' end
  end
end
if known == size then return 'ok' end
if job.upload == upload then return 'closed' end

if fingerprints ~= '' then
  redis.call('RPUSH', uploadKey .. ':fingerprints', string.sub(fingerprints, known * #fingerprints / size + 1))
end
while known < size do
  local last = math.min(size, known + CHUNK - count % CHUNK)
  redis.call('RPUSH', chunkKey(upload, count), unpack(items, known + 1, last))
  count, known = count + last - known, last
end
redis.call('HSET', uploadKey, 'count', int(count), 'longest', int(longest))
return 'ok'
