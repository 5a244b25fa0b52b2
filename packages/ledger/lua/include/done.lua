--@include job
-- Sets the bit of each succeeded unit. Neighbours mostly finish together, so a run of them is one operation.
local function markDone(indexes)
  local operations, size, at = { 0, 0, 0, 0 }, 0, 1
  while indexes[at] do
    local first, length = tonumber(indexes[at]), 1
    while length < 32 and tonumber(indexes[at + length] or -1) == first + length do length = length + 1 end
    operations[size + 1], operations[size + 2] = 'SET', 'i' .. int(length)
    operations[size + 3], operations[size + 4] = indexes[at], '-1'
    size, at = size + 4, at + length
  end
  local before = redis.call('BITFIELD', base .. ':done', unpack(operations))
  -- A bit is set already only after a script was cut short. Counting it twice could finish the job with units undone,
  -- whereas a count that is too low is repaired by the sweep.
  for run = 1, #before do
    if before[run] ~= 0 then return end
  end
  add('succeeded', #indexes)
end
