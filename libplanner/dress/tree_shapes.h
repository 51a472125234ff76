// The blocks of the plan's trees. Pictures and a fold both grow them here, so the picture is a promise.
#pragma once
#include <cstdint>
#include <string_view>
#include <vector>

#include "libplanner/seam/plan.h"

namespace seam {
struct TreeBlock {
  BlockPos at;
  std::string_view state;  // with static storage
  friend bool operator==(const TreeBlock&, const TreeBlock&) = default;
};

/// The leaves that the tree grows. `biome` is the land's at its foot, and decides a native tree's species.
[[nodiscard]] std::string_view leavesOf(Tree::Kind kind, std::string_view biome);

/// Logs, then leaves, then what hangs from them, one block a position. Logs and leaves stay within the
/// crown's radius of the foot along x and z, and lianas one further. The caller skips those that are not air.
[[nodiscard]] std::vector<TreeBlock> growTree(const Tree& tree, std::string_view biome, std::int64_t seed);
}  // namespace seam
