#!lua
-- Gives all the exclusive names in ARGV to `taker`, or none. Returns nothing, or { name, holder } for one that is held.
local taker = ARGV[1]

for at = 2, #ARGV do
  local holder = redis.call('HGET', KEYS[1], ARGV[at])
  if holder and holder ~= taker then return { ARGV[at], holder } end
end
for at = 2, #ARGV do redis.call('HSET', KEYS[1], ARGV[at], taker) end
return {}
