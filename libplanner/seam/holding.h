#pragma once
#include "libplanner/seam/draft.h"

namespace seam {
/// Makes all water hold, whatever the earlier steps left. Afterwards, wherever the plan has changed a column
/// or its neighbour, water meets only water of its own level or ground at least as high (one higher, round
/// new water). It only ever raises ground and removes water, so it always ends.
void holdWater(Draft& draft);
}  // namespace seam
