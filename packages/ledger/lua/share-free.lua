#!lua flags=allow-oom
-- Gives back the share that a job holds in a generation up to `generation`. Returns the job whose turn it now is, or ''.
local team, entry, generation = ARGV[1], ARGV[2], tonumber(ARGV[3])
--@include shares

local share = readShare(team, entry)
if not share or share.generation > generation then return '' end
redis.call('HDEL', (keysOf(team)), entry)
addWidth(team, -share.width)
leaveLine(team, entry)
return firstInLine(team) or ''
