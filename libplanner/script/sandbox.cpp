#include "libplanner/script/sandbox.h"

#include <fmt/core.h>
#include <lua.hpp>

#include <cstdlib>

#include "libplanner/script/guards.h"

namespace seam {
namespace {
constexpr int kStepsBetweenChecks = 100;
constexpr std::size_t kBytesPerStep = 64;
constexpr std::int64_t kStepsPerFailedAllocation = 1'000'000;  // each costs a full collection
constexpr const char* kScriptName = "=script";
}  // namespace

Sandbox::Sandbox(std::string file, std::int64_t seed, std::function<bool()> outOfTime)
    : file_(std::move(file)),
      outOfTime_(std::move(outOfTime)),
      state_(lua_newstate(allocate, this), lua_close) {
  lua_State* state = state_.get();
  if (state == nullptr) throw std::bad_alloc();
  for (const auto& [name, open] : {std::pair<const char*, lua_CFunction>{LUA_GNAME, luaopen_base},
                                   {LUA_STRLIBNAME, luaopen_string},
                                   {LUA_TABLIBNAME, luaopen_table},
                                   {LUA_MATHLIBNAME, luaopen_math},
                                   {LUA_UTF8LIBNAME, luaopen_utf8}}) {
    luaL_requiref(state, name, open, 1);
    lua_pop(state, 1);
  }
  load(kGuards, "=seam");
  lua_pushinteger(state, seed);
  call(1);
}

Sandbox& Sandbox::owning(lua_State* state) {
  void* self = nullptr;
  lua_getallocf(state, &self);
  return *static_cast<Sandbox*>(self);
}

void* Sandbox::allocate(void* self, void* block, std::size_t before, std::size_t after) {
  Sandbox& box = *static_cast<Sandbox*>(self);
  const std::size_t others = box.bytes_ - (block == nullptr ? 0 : before);
  if (after == 0) {
    std::free(block);
    box.bytes_ = others;
    return nullptr;
  }
  void* moved = after > kMaxBytes - others ? nullptr : std::realloc(block, after);
  if (moved != nullptr) box.bytes_ = others + after;
  box.ranOutOfMemory_ |= moved == nullptr;
  box.steps_ +=
      moved == nullptr ? kStepsPerFailedAllocation : static_cast<std::int64_t>(after / kBytesPerStep);
  return moved;
}

void Sandbox::checkLimits() {
  if (!stop_ && (steps_ > kMaxSteps || (outOfTime_ && outOfTime_()))) {
    stop_.emplace(place(),
                  steps_ > kMaxSteps ? "the script was stopped at its limit of 50 million instructions"
                                     : "the script was stopped at its time limit",
                  "look for a loop that never ends");
  }
  if (!stop_) return;
  // From now on every instruction fails, so that no pcall can go on.
  lua_sethook(state_.get(), lua_gethook(state_.get()), LUA_MASKCOUNT, 1);
  luaL_error(state_.get(), "stopped");
}

int Sandbox::callNative(lua_State* state) {
  Sandbox& box = owning(state);
  box.checkLimits();
  try {
    return (*static_cast<const Native*>(lua_touserdata(state, lua_upvalueindex(1))))(state);
  } catch (const InputError& error) {
    box.refusal_ = error;
  }
  lua_pushstring(state, box.refusal_->what());
  return lua_error(state);
}

void Sandbox::install(std::string_view source, std::span<const Native> natives) {
  load(source, "=seam");
  for (const Native& native : natives) {
    lua_pushlightuserdata(state_.get(), const_cast<Native*>(&native));
    lua_pushcclosure(state_.get(), callNative, 1);
  }
  call(static_cast<int>(natives.size()));
}

void Sandbox::run(std::string_view source) {
  if (constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf"; source.starts_with(kByteOrderMark))
    source.remove_prefix(kByteOrderMark.size());
  const auto count = [](lua_State* state, lua_Debug*) {
    owning(state).steps_ += kStepsBetweenChecks;
    owning(state).checkLimits();
  };
  lua_sethook(state_.get(), count, LUA_MASKCOUNT, kStepsBetweenChecks);
  load(source, kScriptName);
  call(0);
  load("if rawget(_ENV, 'modInit') then modInit() end", "=seam");
  call(0);
}

Place Sandbox::place() const {
  lua_Debug frame;
  for (int level = 0; lua_getstack(state_.get(), level, &frame) != 0; ++level) {
    lua_getinfo(state_.get(), "Sl", &frame);
    if (std::string_view(frame.source) == kScriptName)
      return {file_, fmt::format("line {}", frame.currentline)};
  }
  return {file_, ""};
}

void Sandbox::load(std::string_view source, const char* name) {
  if (const int status = luaL_loadbufferx(state_.get(), source.data(), source.size(), name, "t");
      status != LUA_OK)
    fail(status);
}

void Sandbox::call(int arguments) {
  if (const int status = lua_pcall(state_.get(), arguments, 0, 0); status != LUA_OK || stop_) fail(status);
}

void Sandbox::fail(int status) {
  constexpr std::size_t kLongestMessage = 400;
  if (status == LUA_ERRMEM || (stop_ && ranOutOfMemory_)) {
    throw InputError({file_}, "the script was stopped at its limit of 64 MB of memory",
                     "build smaller strings and tables");
  }
  if (stop_) throw InputError(*stop_);
  std::string_view message = lua_type(state_.get(), -1) == LUA_TSTRING
                                 ? lua_tostring(state_.get(), -1)
                                 : "it raised an error that is not a string";
  if (refusal_ && message == refusal_->what()) throw InputError(*refusal_);
  Place where{file_, ""};
  if (const std::size_t end = message.find(": "); message.starts_with("script:") && end != message.npos) {
    where.within = "line " + std::string(message.substr(0, end).substr(message.find(':') + 1));
    message.remove_prefix(end + 2);
  }
  throw InputError(
      where, std::string(message.substr(0, kLongestMessage)),
      status == LUA_ERRSYNTAX ? "give Lua 5.4 source text" : "docs/placement.md lists what a script may use");
}
}  // namespace seam
