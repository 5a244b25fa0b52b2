--@include job
-- How many units could start now: those never tried, those that a retry revived, and those whose backoff is over.
-- The count stops early once it has reached `enough`, which saves a command in the usual claim.
local function countReady(enough)
  local ready = job.completions - job.cursor + job.revived
  if ready >= enough or job.waiting == 0 then return ready end
  return ready + redis.call('ZCOUNT', base .. ':waiting', '-inf', int(now))
end

-- Milliseconds until the next backoff ends, or 0 if no unit is in backoff.
local function nextBackoffEndsIn()
  if job.waiting == 0 then return 0 end
  local first = redis.call('ZRANGE', base .. ':waiting', '(' .. int(now), '+inf', 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES')
  return first[2] and first[2] - now or 0
end
