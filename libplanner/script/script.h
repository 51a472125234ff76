#pragma once
#include "libplanner/structure/declarations.h"
#include "libplanner/structure/placement.h"
#include "libsurvey/edit_set.h"

namespace seam {
/// What a script is lent by its caller. Any function may be empty.
struct ScriptHost {
  std::int64_t seed = 0;
  std::function<bool()> outOfTime;
  std::function<void(std::string_view line)> print;
  /// The script's global `world`, asked for at the first `place` or `preview`.
  std::function<EditSet&()> world;
  /// Told of each `place`.
  std::function<void(const Structure&, const Placement&)> placed;
};

/// Runs Lua that uses `betamoon.worldgen`, adding what it declares. Throws InputError, naming `file`.
void runScript(std::string_view source, const std::string& file, Declarations& declared,
               const ScriptHost& host);
}  // namespace seam
