// Blending a step away by adding a smooth offset to the land, so that hills keep their own detail.
#pragma once
#include "libplanner/seam/edge_heights.h"

namespace seam {
/// A tile's ground with the steps between whole blocks smoothed out, yet still rounding to itself. An offset
/// added to whole heights would leave a saw-tooth wherever it runs against the land's own slope.
[[nodiscard]] TileFloats unroundedGround(const Grid<Height>& grid, TilePos at);

/// The nearest column of the ring or the base.
[[nodiscard]] Grid<Nearest> findRing(const Draft& draft);

/// Eases the land outside the ring towards the ring's height; where there is no ring, towards the base's.
/// `land` is the ground as it was before the ring was laid out.
void blendOuterSlope(Draft& draft, const Edge& edge, const Grid<Nearest>& ring, const Grid<Height>& land);
}  // namespace seam
