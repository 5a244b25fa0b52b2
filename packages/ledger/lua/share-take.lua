#!lua flags=allow-oom
-- Counts a live job against its team's caps, and reserves the width that it `wants` to run at.
--
-- The job is under another hash tag. Its `grant` rises with each write that can change the width that it `has`, and
-- each such write is made only at the grant that its reservation was made for. So a share need only cover what the job
-- has at the latest grant seen and all that was reserved for that grant, and a caller that dies holds too much, never
-- too little.
--
-- `purpose` is 'admit', which waits in line; 'resize'; or 'settle', which only gives back. `width` is the job's setting.
-- Returns { answer, the team's rules, the job whose turn it may now be or '' }. The answers are 'ok'; 'too_many' jobs;
-- 'too_wide' for the cap itself; 'full'; and, for a job that counts already but cannot start, 'behind' others.
local team, entry, purpose = unpack(ARGV, 1, 3)
local generation, grant, width = tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[6])
local has, wants = tonumber(ARGV[7]), tonumber(ARGV[8])
--@include shares

local rules, text = readRules(team)
local sharesKey, lineKey, askedKey = keysOf(team)
local share = readShare(team, entry)
if share and (share.generation > generation or share.grant > grant) then return { 'ok', text, '' } end
local isCounted = share and share.generation == generation
if purpose == 'settle' and not isCounted then return { 'ok', text, '' } end
local held = isCounted and share.grant == grant and math.max(share.width, has) or has
local isTooWide = rules.maxWidth and width > math.max(rules.maxWidth, held)
if isTooWide and (purpose == 'resize' or not isCounted) then return { 'too_wide', text, '' } end
if not share and rules.maxLiveJobs and redis.call('HLEN', sharesKey) >= rules.maxLiveJobs then
  return { 'too_many', text, '' }
end

local answer, before = 'ok', share and share.width or 0
if rules.maxWidth and wants > held then
  local first = purpose == 'admit' and firstInLine(team)
  if isTooWide or (first and first < entry) then
    answer = 'behind'
  elseif (redis.call('HGET', base .. ':widths', team) or 0) - before + wants > rules.maxWidth then
    answer = 'full'
  end
end
if answer == 'ok' then held = math.max(held, wants) end
redis.call('HSET', sharesKey, entry, int(generation) .. ' ' .. int(grant) .. ' ' .. int(held))
addWidth(team, held - before)

if purpose == 'admit' and answer ~= 'ok' and not isTooWide then
  redis.call('ZADD', lineKey, 0, entry)
  redis.call('HSET', askedKey, entry, int(now))
elseif purpose == 'admit' and share then
  leaveLine(team, entry)
end
return { answer, text, rules.maxWidth and held ~= before and firstInLine(team) or '' }
