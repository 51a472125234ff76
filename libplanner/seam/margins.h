// The outlines of what is kept wander, so that nothing in the seam follows a box or a chunk line.
#pragma once
#include <span>

#include "libplanner/seam/draft.h"

namespace seam {
/// Frees the base's wearable margin beyond a line 6-24 blocks from what must stay.
void wearMargin(Draft& draft);

/// Whether a column is of the base's own land but not base: it was worn, or something stands on it.
[[nodiscard]] inline bool inMargin(const Draft& draft, Slot slot) {
  return draft.marks[slot].has(Mark::Wearable) & (draft.plan.keep[slot] != Keep::Base);
}

/// Protects 3-12 blocks round structures, builds, the `buried` boxes and, if asked, lived-in chunks. That
/// stops at the margin's outer edge, so that one side of it is always free to meet the other.
void growProtection(Draft& draft, std::span<const Box> buried);
}  // namespace seam
