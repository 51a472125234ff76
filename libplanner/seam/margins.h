// The outlines of what is kept wander, so that nothing in the seam follows a box or a chunk line.
#pragma once
#include <span>

#include "libplanner/seam/draft.h"

namespace seam {
/// Frees the base's wearable margin beyond a line 6-24 blocks from what must stay.
void wearMargin(Draft& draft);

/// Protects 3-12 blocks round structures, builds, the `buried` boxes and, if asked, lived-in chunks.
void growProtection(Draft& draft, std::span<const Box> buried);
}  // namespace seam
