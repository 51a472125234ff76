#pragma once
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "libsurvey/error.h"

struct lua_State;

namespace seam {
/// A Lua 5.4 state with no files, clock or loading of code, and with bounded steps and memory.
class Sandbox {
 public:
  static constexpr std::int64_t kMaxSteps = 50'000'000;
  static constexpr std::size_t kMaxBytes = std::size_t{64} << 20;

  /// One instruction can take long on a long string, so `outOfTime` is asked now and then as well.
  Sandbox(std::string file, std::int64_t seed, std::function<bool()> outOfTime);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  /// A function for Lua to call. It returns how many results it pushed, and may throw InputError.
  using Native = std::function<int(lua_State*)>;
  /// Runs our own code, which is given `natives` as its arguments. They must outlive the sandbox's use.
  void install(std::string_view source, std::span<const Native> natives);
  /// Runs the user's script, and then its modInit if it has one. Throws InputError.
  void run(std::string_view source);

  /// The script's file, and the line that is running.
  [[nodiscard]] Place place() const;

 private:
  static void* allocate(void* self, void* block, std::size_t before, std::size_t after);
  static int callNative(lua_State* state);
  static Sandbox& owning(lua_State* state);
  void checkLimits();
  void load(std::string_view source, const char* name);
  void call(int arguments);
  [[noreturn]] void fail(int status);

  std::string file_;
  std::function<bool()> outOfTime_;
  std::int64_t steps_ = 0;
  std::size_t bytes_ = 0;
  bool ranOutOfMemory_ = false;
  std::optional<InputError> stop_;     // set for good once a limit is passed
  std::optional<InputError> refusal_;  // the last that a native threw
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
};
}  // namespace seam
