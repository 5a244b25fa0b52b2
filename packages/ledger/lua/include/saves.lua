--@include clock
--@include past
-- :saves maps a unit to a JSON list with { attempt, count, times } for each of its latest attempts that committed a
-- checkpoint. Only its timeline reads this: the checkpoints themselves are pruned long before.
local function noteSave(index, attempt)
  local KEPT_TIMES, key = 12, base .. ':saves'
  local attempts = cjson.decode(redis.call('HGET', key, index) or '[]')
  if #attempts == 0 or attempts[#attempts].attempt ~= attempt then
    attempts[#attempts + 1] = { attempt = attempt, count = 0, times = {} }
  end
  if #attempts > KEPT_ATTEMPTS + 1 then table.remove(attempts, 1) end
  local saves = attempts[#attempts]
  saves.count, saves.times[#saves.times + 1] = saves.count + 1, now
  if #saves.times > KEPT_TIMES then table.remove(saves.times, 1) end
  redis.call('HSET', key, index, cjson.encode(attempts))
end
