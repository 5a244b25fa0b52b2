#!lua
-- Stores a job as pending. `fields` is a JSON object of its settings; `params` is JSON text.
-- Returns 'created'; 'exists' or 'purging' if the id is taken; 'incomplete' if its upload lacks items;
-- 'late' after the time `createBy`, when another may have been told that there is no such job.
local fields, params = cjson.decode(ARGV[1]), ARGV[2]
local createBy = tonumber(ARGV[3])
--@include job
--@include fence
local CLAIM_BYTES = 2 ^ 20

if job.state then return job.purging and 'purging' or 'exists' end
if createBy and now > createBy then return 'late' end
local longest = 1
if fields.upload then
  local upload = redis.call('HMGET', base .. ':upload:' .. fields.upload, 'count', 'longest', 'dropped')
  if tonumber(upload[1]) ~= fields.completions or upload[3] then return 'incomplete' end
  -- Without an identity, the caller had found the upload incomplete, and has not looked for repeated items.
  if not fields.identity then return 'incomplete' end
  redis.call('UNLINK', base .. ':upload:' .. fields.upload .. ':fingerprints')
  longest = upload[2]
end

--@schema initialValues
for field, value in pairs(initialValues) do set(field, value) end
for field, value in pairs(fields) do set(field, value) end
set('params', params)
set('createdAt', now)
set('incarnation', fenceNow())
set('claimLimit', math.ceil(CLAIM_BYTES / longest))
if fields.deadlineMs then set('deadlineAt', now + fields.deadlineMs) end
save()
return 'created'
