#pragma once
#include "libplanner/seam/draft.h"

namespace seam {
/// Fells the trees whose ground changes, then chooses the sites of new ones: river forest in the belt,
/// thinning out beyond it, and the land's own kind where they stood on the slope. `ring` is from findRing.
void replantForest(Draft& draft, const Grid<Nearest>& ring);
}  // namespace seam
