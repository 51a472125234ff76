#pragma once
#include "libplanner/seam/edge_heights.h"

namespace seam {
/// Chooses the runs of lip that pour, then a few more falls that each get a plunge pool. Water must already
/// hold.
void pourFalls(Draft& draft, const Edge& edge);
}  // namespace seam
