#!lua
-- Applies `changes` to a team's rules, or to `initial` if it is new. Rules are JSON in which the list of tasks is text.
-- A deleted team's name is given anew only if `erased` is its marker, which says that all it left has been erased.
-- Returns 'created', 'changed', 'too_many' or 'not_erased'.
local team, initial, changes, most = ARGV[1], cjson.decode(ARGV[2]), cjson.decode(ARGV[3]), tonumber(ARGV[4])
local erased = ARGV[5]
--@include teams

local rules, text = readRules(team)
if rules.deleted and text ~= erased then return 'not_erased' end
local isNew = text == '' or rules.deleted
if text == '' and redis.call('HLEN', base) >= most then return 'too_many' end
if isNew then rules = initial end
for name, value in pairs(changes) do rules[name] = value ~= cjson.null and value or nil end
redis.call('HSET', base, team, cjson.encode(rules))
return isNew and 'created' or 'changed'
