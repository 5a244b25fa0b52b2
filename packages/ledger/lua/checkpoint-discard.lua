#!lua flags=allow-oom
-- Removes checkpoints that are damaged, or that attempts keep failing from, from the unit's list. `keys` is a JSON object
-- whose property names are those checkpoints' keys.
-- Returns 'ok' or 'revoked'.
--@include fenced
local keys = cjson.decode(ARGV[4])
--@include unit
--@include checkpoints

if dropKept(index, function(reference) return keys[reference.key] end) > 0 then
  local unit = readUnit(index)
  unit.stuck = math.min(0, unit.stuck)
  writeUnit(index, unit)
end
return 'ok'
