#!lua
-- Applies `changes` to a team's rules, or to `initial` if it is new. Rules are JSON in which the list of tasks is text.
-- Returns 'created', 'changed', or 'too_many'.
local team, initial, changes, most = ARGV[1], cjson.decode(ARGV[2]), cjson.decode(ARGV[3]), tonumber(ARGV[4])
--@include teams

local rules, text = readRules(team)
local isNew = text == '' or rules.deleted
if text == '' and redis.call('HLEN', base) >= most then return 'too_many' end
if isNew then rules = initial end
for name, value in pairs(changes) do rules[name] = value ~= cjson.null and value or nil end
redis.call('HSET', base, team, cjson.encode(rules))
return isNew and 'created' or 'changed'
