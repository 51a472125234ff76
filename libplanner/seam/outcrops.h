#pragma once
#include "libplanner/seam/draft.h"

namespace seam {
/// Raises green islets and rock pinnacles in the water. `fromShore` is what layOutRing returned.
void raiseIslets(Draft& draft, const Mask& fromShore);

/// Raises spurs of rock from the lip into the water, which split the falls into curtains.
void raiseButtresses(Draft& draft);
}  // namespace seam
