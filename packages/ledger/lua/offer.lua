#!lua flags=allow-oom
-- Tops a job up to its width. `spread`, if given, is how many offers it may have out from now on. The rest of ARGV are
-- offers whose slots have vanished. Returns { new offers, next retry in ms }.
local spread = tonumber(ARGV[1])
--@include offers

if not job.state then return { {}, 0 } end
if spread then set('spread', spread) end
for at = 2, #ARGV do dropOffer(ARGV[at]) end
local offers = topUp(true)
save()
return { offers, nextRetryIn() }
