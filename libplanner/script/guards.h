#pragma once
#include <string_view>

namespace seam {
/// Lua that runs before a script, and is given the seed. Instructions are counted only in Lua code, so it
/// bounds or rewrites each library function that could run for long in C. It also removes what differs from
/// run to run: the order of keys, addresses and the random seed.
inline constexpr std::string_view kGuards = R"lua(
local seed = ...
local error, getmetatable, pcall, rawget, select, type = error, getmetatable, pcall, rawget, select, type
local rawNext, rawSetmetatable, rawTostring = next, setmetatable, tostring
local LONGEST = 1 << 24

local barred = {}
for _, name in ipairs { "collectgarbage", "coroutine", "debug", "dofile", "io", "load", "loadfile", "os",
                        "package", "require", "warn" } do
  _G[name], barred[name] = nil, true
end
string.dump = nil
rawSetmetatable(_G, { __index = function(_, name)
  if barred[name] then error(name .. " is not available: scripts run in a sandbox", 2) end
end })

-- Lua counts nothing inside a finalizer, or inside the message handler of a limit's own error.
function setmetatable(t, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("__gc is not available", 2) end
  return rawSetmetatable(t, meta)
end
local function handled(handler, ok, ...)
  if ok then return true, ... end
  return false, (select(2, pcall(handler, ...)))
end
function xpcall(f, handler, ...) return handled(handler, pcall(f, ...)) end

local function move(from, first, last, at, to)
  to = to or from
  local backward = at > first
  for i = backward and last or first, backward and first or last, backward and -1 or 1 do
    to[at + i - first] = from[i]
  end
  return to
end
table.move = move
function table.insert(t, ...)
  local size, at, value = #t, ...
  if select("#", ...) == 1 then at, value = size + 1, at end
  if at < 1 or at > size + 1 then error("bad argument #2 to 'insert' (position out of bounds)", 2) end
  move(t, at, size, at + 1)[at] = value
end
function table.remove(t, at)
  local size = #t
  at = at or size
  local value = t[at]
  if at >= 1 and at <= size then move(t, at + 1, size, at)[size] = nil end
  return value
end
local rawConcat = table.concat
function table.concat(t, separator, first, last)
  first, last = first or 1, last or #t
  if last + 0.0 - first > LONGEST then error("too many items to join", 2) end
  return rawConcat(t, separator, first, last)
end

local function less(a, b) return a < b end
local function mergeSort(t, before, first, last)
  if first >= last then return end
  local middle = (first + last) // 2
  mergeSort(t, before, first, middle)
  mergeSort(t, before, middle + 1, last)
  local left, i, j = move(t, first, middle, 1, {}), 1, middle + 1
  while first < j do
    if j <= last and before(t[j], left[i]) then t[first], j = t[j], j + 1 else t[first], i = left[i], i + 1 end
    first = first + 1
  end
end
function table.sort(t, before) mergeSort(t, before or less, 1, #t) end

local function keyBefore(a, b)
  local kind = type(a)
  if kind ~= type(b) then return kind < type(b) end
  if kind == "number" or kind == "string" then return a < b end
  if kind == "boolean" then return b and not a end
  error("keys that are tables or functions have no fixed order", 0)
end
function next(t, after)
  local least
  for key in rawNext, t do
    if (after == nil or keyBefore(after, key)) and (least == nil or keyBefore(key, least)) then least = key end
  end
  if least == nil then return nil end
  return least, rawget(t, least)
end
function pairs(t)
  local meta = getmetatable(t)
  if type(meta) == "table" and meta.__pairs then return meta.__pairs(t) end
  if type(t) ~= "table" then error("bad argument #1 to 'pairs' (table expected, got " .. type(t) .. ")", 2) end
  local keys, i = {}, 0
  for key in rawNext, t do keys[#keys + 1] = key end
  mergeSort(keys, keyBefore, 1, #keys)
  return function()
    repeat i = i + 1 until keys[i] == nil or rawget(t, keys[i]) ~= nil
    if keys[i] ~= nil then return keys[i], rawget(t, keys[i]) end
  end, t, nil
end
function tostring(value)
  local kind, meta = type(value), getmetatable(value)
  local hasAddress = kind == "function" or kind == "table" and not (type(meta) == "table" and meta.__tostring)
  return hasAddress and kind or rawTostring(value)
end

local rawRep, rawGsub, rawSub = string.rep, string.gsub, string.sub
function string.rep(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  return rawRep(text, count, separator)
end

-- A bound on backtracking: the ways to share the text among the pattern's repeats.
local function checkMatch(text, pattern, plain, anchors)
  local size, ways = #rawTostring(text) + 1.0, 1.0
  pattern = rawTostring(pattern)
  local cost = #pattern + 1.0
  if cost > 1024 and not plain then error("this pattern is too long", 3) end
  local repeats = (plain or not anchors or rawSub(pattern, 1, 1) ~= "^") and 1 or 0
  if not plain then
    local bare, scans = rawGsub((rawGsub(pattern, "%%%p", "x")), "%%[b1-9]", "x")
    repeats = repeats + scans + select(2, rawGsub(bare, "[*+-]", ""))
    cost = cost * 2.0 ^ select(2, rawGsub(bare, "%?", ""))
  end
  for k = 1, repeats do ways = ways * (size + k) / k end
  if ways * cost > 1e9 then error("this pattern could take too long on so long a text", 3) end
end
for _, name in ipairs { "find", "match", "gmatch", "gsub" } do
  local raw = string[name]
  string[name] = function(text, pattern, ...)
    local _, plain = ...
    checkMatch(text, pattern, name == "find" and plain, name ~= "gmatch")
    return raw(text, pattern, ...)
  end
end

local rawSeed = math.randomseed
rawSeed(seed)
function math.randomseed(first, second) rawSeed(first or seed, second) end
)lua";
}  // namespace seam
