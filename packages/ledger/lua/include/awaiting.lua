--@include job
-- `awaiting` lists, with spaces between, the jobs in `after` that are not known to have finished. It only ever shrinks,
-- so a caller with an old view cannot bring back a job whose success was recorded meanwhile.
local function isListed(id, list)
  return string.find(' ' .. list .. ' ', ' ' .. id .. ' ', 1, true) ~= nil
end

local function stopAwaiting(finished)
  if finished == '' then return end
  local left = {}
  for id in string.gmatch(job.awaiting, '%S+') do
    if not isListed(id, finished) then left[#left + 1] = id end
  end
  set('awaiting', table.concat(left, ' '))
end
