// The block entities that a job is likely to replace, in the form of a later release.
#pragma once
#include <string>
#include <string_view>

#include "libworld/anvil/nbt.h"

namespace seam {
struct Upgraded {
  std::string members;       // as they are stored in a compound
  std::string_view replace;  // patterns of the old members that these stand for
  bool whole = true;
};

/// What a sign says, a hive holds or a spawner spawns. Nothing for another block, or unless `to` is later.
[[nodiscard]] Upgraded upgradeBlockEntity(const Nbt& tags, std::string_view block, int from, int to);
}  // namespace seam
