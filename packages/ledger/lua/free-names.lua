#!lua flags=allow-oom
-- Frees those of the exclusive names in ARGV that are held by `job` in a generation up to `generation`.
local job, generation = ARGV[1], tonumber(ARGV[2])

for at = 3, #ARGV do
  local holder, heldIn = string.match(redis.call('HGET', KEYS[1], ARGV[at]) or '', '^(.*) (%d+)$')
  if holder == job and tonumber(heldIn) <= generation then redis.call('HDEL', KEYS[1], ARGV[at]) end
end
return 'ok'
