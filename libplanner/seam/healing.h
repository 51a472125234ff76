// The outer edge of a margin runs along chunk lines, so nothing of its step may be left.
#pragma once
#include "libplanner/seam/draft.h"

namespace seam {
/// Brings worn margin to the height of the new land beside it, and closes what is left of the step from both
/// sides. The wall then stands at the base's wandering outline, where the seam mends it, and not out in the
/// band. A margin with room to spare keeps its own height further in.
void settleWornMargin(Draft& draft);
}  // namespace seam
