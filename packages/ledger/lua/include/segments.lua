-- The jobs' text, kept for searching. src/jobs/search-text.ts gives text and terms a form in which a job has a term if
-- its text holds it anywhere, and in which no term can be found in a bare number.
--   :texts           entry → text
--   :lines:SINCE     a string with a line for each job: its text, a tab, the text's length in four digits, its place
--   :entries:SINCE   a string with each job's entry at its place, on a line. It is read only where a search finds one
--   :segments        every SINCE but the first, which is empty
-- A segment has the jobs that were created from its SINCE to the next, in no order. Scanning one is a few calls into C,
-- which costs less than following an index to jobs that lie all over memory, and adding a job is two APPENDs.
local textsKey, segmentsKey = KEYS[1] .. ':texts', KEYS[1] .. ':segments'

local function linesKey(since)
  return KEYS[1] .. ':lines:' .. since
end

local function entriesKey(since)
  return KEYS[1] .. ':entries:' .. since
end

-- Up to `most` segments, newest first, from the one that `bound` (the end of a range of entries) falls in.
local function segmentsFrom(bound, most)
  local segments = redis.call('ZRANGE', segmentsKey, bound, '-', 'BYLEX', 'REV', 'LIMIT', '0', most)
  if #segments < tonumber(most) then segments[#segments + 1] = '' end
  return segments
end
