local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- Lua would print a large number with an exponent.
local function int(number)
  return string.format('%d', number)
end
