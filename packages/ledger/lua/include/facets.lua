-- KEYS[1] maps each catalog entry to the JSON of { revision, facets }. A facet is a sorted set of entries, in the order
-- of their names, which begin with the time of creation.
local function facetKey(facet)
  return KEYS[1] .. ':facet:' .. facet
end
