#!lua flags=allow-oom
-- Changes a schedule, if it is still at `revision`: its state (empty to delete it), its job (unless empty), and
-- `changes`, the JSON of { records, opened, closed, keep }. `token` is this call's alone; `request` is an API call's.
-- Returns { 'ok', new revision, number of gaps }, { 'changed' }, or { 'more' } after closing only some of many gaps,
-- which is harmless if the rest never follows.
local revision, token, request, state, job, changes = unpack(ARGV)
--@include clock
--@include requests
--@include schedule-gaps
local MOST_TRIMMED, REPLAYS_FOR_MS = 1000, 600000
local base, history = KEYS[1], KEYS[1] .. ':history'

local stored = redis.call('HMGET', base, 'revision', 'token')
if stored[2] == token then return { 'ok', tonumber(stored[1]), redis.call('ZCARD', gaps) } end
if (stored[1] or '0') ~= revision or (request ~= '' and wasApplied(request)) then return { 'changed' } end
-- Revisions follow the clock, so that they rise across a deletion too.
revision = math.max(revision + 1, time[1] * 1000000 + time[2])
changes = cjson.decode(changes)

for _, span in ipairs(changes.closed) do
  if not closeGaps(span.start, span['end']) then return { 'more' } end
end
if request ~= '' then
  markApplied(request)
  redis.call('PEXPIRE', base .. ':requests', REPLAYS_FOR_MS)
end
if state == '' then
  redis.call('UNLINK', base, history, gaps)
  return { 'ok', revision, 0 }
end
for _, gap in ipairs(changes.opened) do openGap(gap) end

-- JSON text is a whole record. A table amends the record of its run, if that is still kept.
for _, change in ipairs(changes.records) do
  local at, record = int(change[1]), change[2]
  if type(record) == 'table' then
    local amended = cjson.decode(redis.call('ZRANGE', history, at, at, 'BYSCORE')[1] or '{}')
    local isSameRun = amended.jobId == record.jobId
    for field, value in pairs(record) do amended[field] = value end
    record = isSameRun and cjson.encode(amended)
  end
  if record then
    redis.call('ZREMRANGEBYSCORE', history, at, at)
    redis.call('ZADD', history, at, record)
  end
end
local excess = #changes.records > 0 and redis.call('ZCARD', history) - changes.keep or 0
if excess > 0 then redis.call('ZREMRANGEBYRANK', history, 0, math.min(excess, MOST_TRIMMED) - 1) end

redis.call('HSET', base, 'revision', int(revision), 'token', token, 'state', state)
if job ~= '' then redis.call('HSET', base, 'job', job) end
return { 'ok', revision, redis.call('ZCARD', gaps) }
