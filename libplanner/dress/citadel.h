// The heart of a Ley Falls site: a level rise with the ruined citadel on it, for a fold to grow round.
#pragma once
#include <optional>

#include "libplanner/seam/ruins.h"
#include "libplanner/structure/declarations.h"

namespace seam {
/// How far from the chosen point a site's survey must reach.
inline constexpr int kCitadelReach = 128;
/// How far the keep may move from it to find free ground.
inline constexpr int kCitadelShift = 40;

struct Citadel {
  BlockPos keep;            // the middle of its floor
  Plan plan;                // of the rise, to be dressed like a seam's
  Ruins pieces;             // the keep first
  std::vector<Box> ground;  // the rise, row by row
};

/// `design` must have been read with `blocks`. Nothing if structures, builds, lived-in chunks or land that is
/// not generated leave no room for the keep. The other pieces go where there is room.
[[nodiscard]] std::optional<Citadel> planCitadel(const Land& land, Column point, const Regional& design,
                                                 const std::shared_ptr<BlockTable>& blocks,
                                                 const Config& config, const Workers& workers);
}  // namespace seam
