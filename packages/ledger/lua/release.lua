#!lua flags=allow-oom
-- Ends all attempts under a lease, for a worker whose task thread can no longer settle them itself.
-- `endings` maps an index to its ending, and `others` to the ending of the rest. Returns the new offers.
local lease, endings, seed = ARGV[1], cjson.decode(ARGV[2]), tonumber(ARGV[3])
--@include revoke
--@include offers

if redis.call('EXISTS', base .. ':held:' .. lease) == 0 then return {} end
math.randomseed(seed)
revoke(lease, function(index) return endings[index] or endings.others end)
conclude()
local offers = topUp(true)
save()
return offers
