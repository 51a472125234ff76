#pragma once
#include "libplanner/seam/draft.h"

namespace seam {
/// Fells the trees whose ground changes, then chooses the sites of new ones: river forest in the belt,
/// thinning out beyond it, and the land's own kind where they stood on the slope. `ring` is from findRing.
void replantForest(Draft& draft, const Grid<Nearest>& ring);

/// A tree of the river forest, of a kind and size that the dice choose.
[[nodiscard]] Tree riverTree(BlockPos foot, bool onIslet, Dice dice, const ForestKind& forest = {});
}  // namespace seam
