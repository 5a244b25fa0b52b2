#!lua flags=allow-oom
-- Notes that the job `heir` is about to resume from this one, which cannot be purged while it has such a note.
-- With `notedAt`, it takes that note out instead, unless it was renewed since.
-- Returns 'ok', or 'purging' if it is too late.
local heir, notedAt = unpack(ARGV)
--@include job

if not notedAt then
  if job.purging then return 'purging' end
  if job.state then redis.call('ZADD', base .. ':heirs', int(now), heir) end
elseif tonumber(redis.call('ZSCORE', base .. ':heirs', heir)) == tonumber(notedAt) then
  redis.call('ZREM', base .. ':heirs', heir)
end
return 'ok'
