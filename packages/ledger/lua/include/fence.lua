--@include clock
-- A fence counts quarters of a microsecond since 2026, which stays a safe integer until 2097.
local FENCE_EPOCH = 1767225600

local function fenceNow()
  return (time[1] - FENCE_EPOCH) * 4000000 + time[2] * 4
end

local function timeOfFence(fence)
  return FENCE_EPOCH * 1000 + math.floor(fence / 4000)
end
