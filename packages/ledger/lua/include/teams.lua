--@include clock
-- KEYS[1] maps each team to the JSON of its rules. A deleted team stays, marked, so that its schedules start nothing.
--   :tokens        the digest of each token that is not revoked, to "TEAM ID"
--   :tokens:TEAM   the team's tokens by id, as JSON
--   :shares:TEAM   what each of its live jobs holds of its caps, as "GENERATION GRANT WIDTH"
--   :widths        the sum of those widths, by team
--   :line:TEAM     its jobs that wait for width, oldest first, and in :asked:TEAM when each last asked
local base = KEYS[1]

local function readRules(team)
  local text = redis.call('HGET', base, team)
  return text and cjson.decode(text) or {}, text or ''
end
