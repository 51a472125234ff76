#pragma once
#include <string_view>

namespace seam {
/// The Lua side of `betamoon.worldgen`. It is given the natives of script.cpp, in their order there.
inline constexpr std::string_view kWorldgenApi = R"lua(
local addStructure, addRegional, addPlacement, plan, say, hasWorld = ...

function print(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  say(table.concat(words, "\t"))
end

local function copy(value)
  if type(value) ~= "table" or getmetatable(value) == "reference" then return value end
  local made = {}
  for key, item in pairs(value) do made[key] = copy(item) end
  return made
end

local Builder = {}
Builder.__index = Builder
local function newBuilder(initial)
  local builder = copy(initial or {})
  builder.format, builder.palette, builder.elements = "betamoon_structure", builder.palette or {}, builder.elements or {}
  return setmetatable(builder, Builder)
end
local elementTypes = { voxelMap = "voxel_map", replaceState = "replace_state", repeatElement = "repeat", use = "template" }
for _, name in ipairs { "block", "fill", "shell", "frame", "line", "staircase", "cylinder", "ellipsoid", "voxel_map", "clear",
                        "replace_state", "template", "array", "repeat", "chance", "choice", "marker", "loot" } do
  elementTypes[name] = name
end
for method, name in pairs(elementTypes) do
  Builder[method] = function(self, element)
    element = copy(element)
    element.type = name
    self.elements[#self.elements + 1] = element
    return self
  end
end
function Builder:state(name, definition)
  self.palette[name] = copy(definition)
  return self
end
function Builder:processor(definition)
  self.processors = self.processors or {}
  self.processors[#self.processors + 1] = copy(definition)
  return self
end
Builder.clone, Builder.compile = newBuilder, copy

-- In a declaration, a reference stands for its key.
local function reference(key, methods)
  methods.key = key
  function methods.getKey() return key end
  return setmetatable({}, { __index = methods, __key = key, __metatable = "reference" })
end

local theWorld = hasWorld() and {} or nil
world = theWorld
local function placing(key, commit)
  return function(_, given, x, y, z, options)
    if not given or given ~= theWorld then error("the first argument must be `world`, which only `seam place` provides", 2) end
    if type(x) == "table" then x, y, z, options = x.x or x[1], x.y or x[2], x.z or x[3], y end
    return plan({ feature = key, at = { x = x, y = y, z = z }, options = options, commit = commit })
  end
end

-- Methods work with a colon or a dot.
local function method(f)
  return function(first, ...)
    if getmetatable(first) == "registry" then return f(...) end
    return f(first, ...)
  end
end
local function registry(methods)
  for name, f in pairs(methods) do methods[name] = method(f) end
  return setmetatable(methods, { __metatable = "registry" })
end
local function lookups(add, methodsOf)
  local known = {}
  return function(definition)
    local key = add(definition)
    known[key] = reference(key, methodsOf(key, definition))
    return known[key]
  end, function(key) return known[key] end, function(key)
    return known[key] or error("nothing is declared with the key " .. tostring(key), 2)
  end
end

local structures, placements = { builder = newBuilder }, {}
structures.add, structures.get, structures.getRequired = lookups(addStructure, function(key)
  return { place = placing(key, true), preview = placing(key, false) }
end)
structures.addRegional, structures.getRegional, structures.getRegionalRequired = lookups(addRegional, function() return {} end)
placements.add, placements.get, placements.getRequired = lookups(addPlacement, function(_, definition)
  local feature = definition.feature
  return { getFeature = function() return structures.get(feature.key or feature) end }
end)

local function only(name, members)
  return setmetatable(members, { __index = function(_, key)
    error(name .. "." .. tostring(key) .. " is not available: only worldgen.structures and worldgen.placements are", 2)
  end })
end
betamoon = only("betamoon", {
  worldgen = only("betamoon.worldgen", { structures = registry(structures), placements = registry(placements) }),
})
)lua";
}  // namespace seam
