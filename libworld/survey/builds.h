// Gathers built blocks into builds, and judges who made each and whether it matters.
#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "libworld/survey/findings.h"

namespace seam {
/// With fewer built blocks, a thing is little.
inline constexpr int kLeastBuild = 40;
/// A player's blocks down to this far below the ground are at the surface.
inline constexpr int kSurfaceDepth = 16;

struct Build {
  Feature::Origin origin = Feature::Origin::Player;
  std::string name;  // its commonest block, or the structure that it looks like
  std::vector<const BuildCell*> cells;
  int blocks = 0;
  bool little = false;
  bool plain = false;        // most of what shows it is its walls, so its floor and roof may have been missed
  bool distinctive = false;  // it has blocks that the generator does not leave underground
  bool precious = false;     // it is little, but has a filled container or a valuable, or players live there
  int surfaceDepth = kSurfaceDepth;  // cells that lie deeper are buried
};

/// What is left in the findings' cells once structures have claimed theirs. Blocks within four of each other
/// are one build. The builds point into `findings`.
[[nodiscard]] std::vector<Build> gatherBuilds(const Findings& findings, const NameTable& blockNames,
                                              std::int64_t livedInTicks);

/// The filled containers in players' builds, in order.
[[nodiscard]] std::vector<BlockPos> storesIn(std::span<const Build> builds);
}  // namespace seam
