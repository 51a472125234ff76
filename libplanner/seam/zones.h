#pragma once
#include "libplanner/seam/edge_heights.h"

namespace seam {
/// Lays out the ring: lip, terraces, lagoon and bank. Returns how far inside its shores each column of new
/// water lies, in whole blocks.
[[nodiscard]] Mask layOutRing(Draft& draft, const Edge& edge);
}  // namespace seam
