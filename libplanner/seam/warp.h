#pragma once
#include "libplanner/seam/levels.h"

namespace seam {
/// How far from the base the lip, terraces, lagoon and bank can reach, with any warp.
[[nodiscard]] float ringReach(const Config& config);
[[nodiscard]] bool touchesRing(const Draft& draft, Tile tile);

/// Sets the plan's `warped` distance and `level`. Each column reads them from a place that noise has moved,
/// so that shores do not trace the base's outline and dams do not run straight out from it. At the lip
/// nothing moves.
void warpRing(Draft& draft, const Levels& levels);
}  // namespace seam
