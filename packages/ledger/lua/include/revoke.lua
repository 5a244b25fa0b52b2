--@include lease
--@include endings
-- Revokes every fence under a lease. `endingOf(index, worker)` says how each attempt ended. Returns their number.
local function revoke(lease, endingOf)
  local fields, held, indexes = redis.call('HGETALL', base .. ':held:' .. lease), {}, {}
  for at = 1, #fields, 2 do
    held[fields[at]] = fields[at + 1]
    if tonumber(fields[at]) then indexes[#indexes + 1] = fields[at] end
  end
  closeLease(lease)
  add('running', -#indexes)
  add('shedding', -(held.shedding or 0))
  local fences, endings = {}, {}
  for at, index in ipairs(indexes) do fences[at], endings[at] = held[index], endingOf(index, held.worker) end
  endAttempts(indexes, fences, held.worker, endings)
  return #indexes
end
