#pragma once
#include "libplanner/seam/draft.h"

namespace seam {
/// Marks the belt of river forest, and the 4x4 cells that take the seam's biome. `ring` is from findRing.
void markBeltAndBiome(Draft& draft, const Grid<Nearest>& ring);
}  // namespace seam
