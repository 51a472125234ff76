#pragma once
#include "libplanner/seam/draft.h"

namespace seam {
/// Makes worn margin count as ring, so that the belt and the biome cover the chunk lines at its edge.
void spreadOverMargin(const Draft& draft, Grid<Nearest>& ring);

/// Marks the belt of river forest, and the 4x4 cells that take the seam's biome. `ring` is from findRing.
void markBeltAndBiome(Draft& draft, const Grid<Nearest>& ring);
}  // namespace seam
