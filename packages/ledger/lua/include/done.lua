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
  redis.call('BITFIELD', base .. ':done', unpack(operations))
  add('succeeded', #indexes)
end
