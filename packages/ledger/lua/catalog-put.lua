#!lua flags=allow-oom
-- Lists a job under its facets and has the sweep visit it in `visitInMs`, unless a later revision is listed already.
-- With no listing, it takes the job out of the catalog. `intent`, if given, is thereby fulfilled.
-- `text` is what a search finds it by.
local entry, listing, visitInMs, intent, text = unpack(ARGV)
--@include clock
--@include index-text

local stored = redis.call('HGET', KEYS[1], entry)
local old, new = stored and cjson.decode(stored), listing ~= '' and cjson.decode(listing)
if intent ~= '' then redis.call('ZREM', KEYS[1] .. ':intents', intent) end
if old and new and old.revision > new.revision then return 'ok' end

if not new then forgetText(entry) elseif not old then indexText(entry, text) end
if stored ~= listing then
  local leaves = {}
  for _, facet in ipairs(old and old.facets or {}) do leaves[facet] = true end
  for _, facet in ipairs(new and new.facets or {}) do
    if not leaves[facet] then redis.call('ZADD', facetKey(facet), '0', entry) end
    leaves[facet] = nil
  end
  for facet in pairs(leaves) do redis.call('ZREM', facetKey(facet), entry) end
end
if new then
  redis.call('HSET', KEYS[1], entry, listing)
  redis.call('ZADD', KEYS[1] .. ':due', int(now + visitInMs), entry)
else
  redis.call('HDEL', KEYS[1], entry)
  redis.call('ZREM', KEYS[1] .. ':due', entry)
end
return 'ok'
