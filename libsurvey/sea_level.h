#pragma once
#include "libsurvey/survey.h"

namespace seam {
/// The y of the sea's top block: the level of most water, counting water near the base for more.
/// Ponds and lakes that stand above other land are no sea; without one, it is the vanilla 62.
[[nodiscard]] int findSeaSurface(const Land& land);
}  // namespace seam
