// Blending a step away by adding a smooth offset to the land, so that hills keep their own detail.
#pragma once
#include "libplanner/seam/edge_heights.h"

namespace seam {
/// Brings worn margin to the height of the new land beside it. The wall then stands at the base's wandering
/// outline, where the seam mends it, and not out in the band.
void settleWornMargin(Draft& draft);

/// The nearest column of the ring or the base.
[[nodiscard]] Grid<Nearest> findRing(const Draft& draft);

/// Eases the land outside the ring towards the ring's height; where there is no ring, towards the base's.
/// `land` is the ground as it was before the ring was laid out.
void blendOuterSlope(Draft& draft, const Edge& edge, const Grid<Nearest>& ring, const Grid<Height>& land);
}  // namespace seam
