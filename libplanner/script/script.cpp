#include "libplanner/script/script.h"

#include <fmt/core.h>
#include <lua.hpp>
#include <nlohmann/json.hpp>

#include <cmath>

#include "libplanner/script/sandbox.h"
#include "libplanner/script/worldgen_api.h"
#include "libplanner/structure/results.h"
#include "libsurvey/json_text.h"

namespace seam {
namespace {
using Json = nlohmann::json;

/// Turns a Lua value into the JSON that says the same. It runs none of the script's code.
class Converter {
 public:
  Converter(lua_State* state, Place place) : state_(state), place_(std::move(place)) {}

  Document document(int index) {
    lua_pushvalue(state_, index);
    return {std::make_shared<const Json>(pop(0)), place_};
  }

 private:
  static constexpr std::size_t kValueCost = 32;
  static constexpr std::size_t kMaxCost = 16 << 20;  // a table that is used twice is copied twice

  [[noreturn]] void fail(const std::string& cause, const std::string& remedy) const {
    throw InputError(place_, cause, remedy);
  }

  void spend(std::size_t cost) {
    cost_ += cost;
    if (cost_ > kMaxCost) fail("the declaration is too large", "keep it under half a million values");
  }

  std::string textAt(int index) {
    std::size_t size = 0;
    const char* bytes = lua_tolstring(state_, index, &size);
    spend(size);
    return {bytes, size};
  }

  Json pop(int depth) {
    spend(kValueCost);
    if (depth >= kMaxJsonDepth || lua_checkstack(state_, 4) == 0)
      fail("the declaration nests too deep", "see whether a table holds itself");
    Json value;
    switch (lua_type(state_, -1)) {
      case LUA_TNIL:
        break;
      case LUA_TBOOLEAN:
        value = lua_toboolean(state_, -1) != 0;
        break;
      case LUA_TNUMBER:
        value = number();
        break;
      case LUA_TSTRING:
        value = textAt(-1);
        break;
      case LUA_TTABLE:
        value = luaL_getmetafield(state_, -1, "__key") == LUA_TNIL ? table(depth + 1) : pop(depth + 1);
        break;
      default:
        fail(fmt::format("the declaration holds a {}", luaL_typename(state_, -1)),
             "use only tables, strings, numbers and booleans");
    }
    lua_pop(state_, 1);
    return value;
  }

  Json number() {
    int whole = 0;
    const lua_Integer integer = lua_tointegerx(state_, -1, &whole);
    if (whole != 0) return static_cast<std::int64_t>(integer);
    if (!std::isfinite(lua_tonumber(state_, -1)))
      fail("the declaration holds an infinity or a NaN", "look for a division by zero");
    return lua_tonumber(state_, -1);
  }

  Json table(int depth) {
    Json members = Json::object();
    Json items = Json::array();
    const lua_Unsigned length = lua_rawlen(state_, -1);
    for (lua_pushnil(state_); lua_next(state_, -2) != 0;) {
      const auto index =
          static_cast<lua_Unsigned>(lua_isinteger(state_, -2) != 0 ? lua_tointeger(state_, -2) : 0);
      if (lua_type(state_, -2) == LUA_TSTRING && length == 0) {
        const std::string key = textAt(-2);
        members[key] = pop(depth);
      } else if (index >= 1 && index <= length && length < kMaxCost / kValueCost) {
        if (items.empty()) spend(length);
        items[index - 1] = pop(depth);
      } else {
        fail("a table mixes names and list items, or its list has a gap", "make it one or the other");
      }
    }
    return length == 0 ? members : items;
  }

  lua_State* state_;
  Place place_;
  std::size_t cost_ = 0;
};

void push(lua_State* state, std::string_view text) { lua_pushlstring(state, text.data(), text.size()); }
void push(lua_State* state, int number) { lua_pushinteger(state, number); }
void push(lua_State* state, double number) { lua_pushnumber(state, number); }

/// Sets a field of the table on top of the stack.
template <class Value>
void setField(lua_State* state, std::string_view key, const Value& value) {
  push(state, key);
  push(state, value);
  lua_rawset(state, -3);
}

void pushResult(lua_State* state, const Placement& placement) {
  lua_newtable(state);
  lua_pushboolean(state, placement.accepted() ? 1 : 0);
  lua_setfield(state, -2, "placed");
  setField(state, "blocksChanged", static_cast<int>(placement.writes.size()));
  if (placement.rejection) {
    setField(state, "reason", nameOf(*placement.rejection));
  } else {
    lua_newtable(state);
    for (const auto& [key, corner] :
         {std::pair{"min", placement.bounds.min}, {"max", placement.bounds.max}}) {
      lua_newtable(state);
      for (const auto& [axis, value] : {std::pair{"x", corner.x}, {"y", corner.y}, {"z", corner.z}})
        setField(state, axis, value);
      lua_setfield(state, -2, key);
    }
    lua_setfield(state, -2, "bounds");
  }
  lua_newtable(state);
  for (const auto& [key, value] : placement.details) {
    if (const int* whole = std::get_if<int>(&value)) {
      setField(state, key, *whole);
    } else if (const double* share = std::get_if<double>(&value)) {
      setField(state, key, *share);
    } else {
      setField(state, key, describe(value));
    }
  }
  lua_setfield(state, -2, "details");
}

Placement placeDirectly(const Field& call, const Declarations& declared, const ScriptHost& host) {
  const Structure& structure = declared.structureNamed(call["feature"]);
  const Field options = call["options"];
  options.only({"seed", "rotation", "mirror"});
  const BlockPos at = call["at"].position({-kWorldReach, kWorldReach});
  const Dice dice = Dice(host.seed, structure.key).with(options["seed"].seed()).at(at);
  EditSet& world = host.world();
  Placement placement =
      planPlacement(structure, world, {at, structure.turn.changedBy(options).draw(dice), dice, {}});
  if (call["commit"].flag()) {
    world.apply(placement.writes);
    if (host.placed) host.placed(structure, placement);
  }
  return placement;
}
}  // namespace

void runScript(std::string_view source, const std::string& file, Declarations& declared,
               const ScriptHost& host) {
  constexpr std::size_t kMostPrinted = 1 << 20;
  Sandbox sandbox(file, host.seed, host.outOfTime);
  const auto declaring = [&](auto add) -> Sandbox::Native {
    return [&, add](lua_State* state) {
      const Document document = Converter(state, sandbox.place()).document(1);
      if (!Field(document).isTable()) Field(document).expected("a table");
      push(state, (declared.*add)(Field(document)).key);
      return 1;
    };
  };
  std::size_t printed = 0;
  const std::array<Sandbox::Native, 6> natives{
      declaring(&Declarations::addStructure),
      declaring(&Declarations::addRegional),
      declaring(&Declarations::addPlacement),
      [&](lua_State* state) {
        const Document call = Converter(state, sandbox.place()).document(1);
        pushResult(state, placeDirectly(Field(call), declared, host));
        return 1;
      },
      [&](lua_State* state) {
        const std::string_view line = luaL_checkstring(state, 1);
        printed += line.size() + 1;
        if (printed <= kMostPrinted && host.print) host.print(line);
        return 0;
      },
      [&](lua_State* state) {
        lua_pushboolean(state, host.world ? 1 : 0);
        return 1;
      }};
  sandbox.install(kWorldgenApi, natives);
  sandbox.run(source);
}
}  // namespace seam
