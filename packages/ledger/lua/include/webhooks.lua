--@include clock
-- KEYS[1] maps each webhook to the JSON of its url, events and team. Beside it:
--   :state:NAME   its secret, its counts and its latest error
--   :due:NAME     the events that it is yet to get, by the time of their next try
--   :bodies:NAME  their bodies, and in :tries:NAME how often each has been tried
--   :seen         the events that were raised lately, by the time until which a repeat is ignored
--   :tally        how many events each series has had, and in :latest when it had the last
local base = KEYS[1]

local function keyOf(kind, name)
  return base .. ':' .. kind .. ':' .. name
end
