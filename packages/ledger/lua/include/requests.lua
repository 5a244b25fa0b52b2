-- The names of the job's latest requests, so that a replay of one changes nothing, also after other requests.
local function wasApplied(request)
  return redis.call('LPOS', KEYS[1] .. ':requests', request)
end

local function markApplied(request)
  local KEPT_REQUESTS = 100
  redis.call('LPUSH', KEYS[1] .. ':requests', request)
  redis.call('LTRIM', KEYS[1] .. ':requests', 0, KEPT_REQUESTS - 1)
end
