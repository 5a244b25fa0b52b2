--@include facets
--@include phrases
local function postingsOf(entry, text)
  local postings = {}
  for at in string.gmatch(text, '%-()[^%-]') do
    local phrase = string.gsub(string.sub(text, at, at + PHRASE_BYTES - 1), '%-%-.*', '')
    postings[#postings + 1] = phrase .. ' ' .. entry
  end
  return postings
end

-- Call it before the entry is put under its facets.
local function indexText(entry, text)
  local SEGMENT_SIZE = 1024
  redis.call('HSET', textsKey, entry, text)
  local since, stamp = segmentsFrom('[' .. entry, 1)[1], string.sub(entry, 1, STAMP_BYTES)
  -- Only the newest job of all begins a segment, so no phrase ever has to move.
  if redis.call('ZCARD', phrasesKey(since)) >= SEGMENT_SIZE
    and redis.call('ZLEXCOUNT', facetKey('all'), '[' .. stamp, '+') == 0 then
    since = stamp
    redis.call('ZADD', segmentsKey, '0', since)
  end
  local members = {}
  for at, posting in ipairs(postingsOf(entry, text)) do members[2 * at - 1], members[2 * at] = '0', posting end
  redis.call('ZADD', phrasesKey(since), unpack(members))
end

local function forgetText(entry)
  local text = redis.call('HGET', textsKey, entry)
  if not text then return end
  local since = segmentsFrom('[' .. entry, 1)[1]
  redis.call('HDEL', textsKey, entry)
  redis.call('ZREM', phrasesKey(since), unpack(postingsOf(entry, text)))
  if redis.call('EXISTS', phrasesKey(since)) == 0 then redis.call('ZREM', segmentsKey, since) end
end
