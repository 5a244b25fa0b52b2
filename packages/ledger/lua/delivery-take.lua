#!lua flags=allow-oom
-- Takes the deliveries that are due, up to `each` for one webhook less those that `busy` (JSON) counts for it, and puts
-- them off by `againInMs`, so that the deliveries of a caller that dies become due again.
-- Returns { the number of webhooks, { name, its JSON, its secret, event id, body, number of this try } each }.
local each, busy, againInMs = tonumber(ARGV[1]), cjson.decode(ARGV[2]), tonumber(ARGV[3])
--@include webhooks
local MOST = 200

local hooks, taken = redis.call('HGETALL', base), {}
for at = 1, #hooks, 2 do
  local name = hooks[at]
  local room = math.max(0, math.min(each - (busy[name] or 0), MOST - #taken))
  for _, id in ipairs(redis.call('ZRANGE', keyOf('due', name), '-inf', int(now), 'BYSCORE', 'LIMIT', 0, room)) do
    redis.call('ZADD', keyOf('due', name), int(now + againInMs), id)
    taken[#taken + 1] = {
      name, hooks[at + 1], redis.call('HGET', keyOf('state', name), 'secret'),
      id, redis.call('HGET', keyOf('bodies', name), id), redis.call('HINCRBY', keyOf('tries', name), id, 1),
    }
  end
end
return { #hooks / 2, taken }
