--@include facets
--@include segments
local function lineOf(text, place)
  return text .. string.format('\t%04d%d\n', #text, place)
end

-- Adds a job's text to the search index. Call it before the entry is put under its facets.
local function indexText(entry, text)
  local SEGMENT_BYTES, STAMP_BYTES = 12000, 16
  redis.call('HSET', textsKey, entry, text)
  local since, stamp = segmentsFrom('[' .. entry, '1')[1], string.sub(entry, 1, STAMP_BYTES)
  local bytes = redis.call('STRLEN', linesKey(since)) + redis.call('STRLEN', entriesKey(since))
  -- Only the newest job of all begins a segment, so no line ever has to move.
  if bytes >= SEGMENT_BYTES and redis.call('ZLEXCOUNT', facetKey('all'), '[' .. stamp, '+') == 0 then
    since = stamp
    redis.call('ZADD', segmentsKey, '0', since)
  end
  local place = redis.call('APPEND', entriesKey(since), entry .. '\n') - #entry
  redis.call('APPEND', linesKey(since), lineOf(text, place))
end

local function forgetText(entry)
  local text = redis.call('HGET', textsKey, entry)
  if not text then return end
  local since = segmentsFrom('[' .. entry, '1')[1]
  local lines = redis.call('GET', linesKey(since))
  local place = string.find(redis.call('GET', entriesKey(since)), entry .. '\n', 1, true)
  local first, last = string.find(lines, lineOf(text, place), 1, true)
  redis.call('HDEL', textsKey, entry)
  if first == 1 and last == #lines then
    redis.call('DEL', linesKey(since), entriesKey(since))
    redis.call('ZREM', segmentsKey, since)
  else
    redis.call('SETRANGE', entriesKey(since), place - 1, string.rep(' ', #entry))
    redis.call('SET', linesKey(since), string.sub(lines, 1, first - 1) .. string.sub(lines, last + 1))
  end
end
