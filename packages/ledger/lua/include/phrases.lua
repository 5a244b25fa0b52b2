-- The index of the jobs' text. A job's text is its words, each after a dash, with a second dash between two fields.
--   :texts           entry → text
--   :phrases:SINCE   "PHRASE ENTRY" for each place where a word begins, in order of name, so that a prefix is a range
--   :segments        every SINCE but the first, which is empty
-- A segment has the jobs that were created from its SINCE to the next. Segments are small, so a search finds the newest
-- matches without reading the older ones, however many phrases begin with what it looks for.
local PHRASE_BYTES, STAMP_BYTES = 20, 16
local textsKey, segmentsKey = KEYS[1] .. ':texts', KEYS[1] .. ':segments'

local function phrasesKey(since)
  return KEYS[1] .. ':phrases:' .. since
end

-- Up to `most` segments, newest first, from the one that `bound` (the end of a range of entries) falls in.
local function segmentsFrom(bound, most)
  local segments = redis.call('ZRANGE', segmentsKey, bound, '-', 'BYLEX', 'REV', 'LIMIT', 0, most)
  if #segments < most then segments[#segments + 1] = '' end
  return segments
end
