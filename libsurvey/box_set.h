// Land of any shape, as boxes that may overlap.
#pragma once
#include <span>
#include <vector>

#include "libsurvey/coords.h"

namespace seam {
/// The columns that lie at least `depth` inside the land along both x and z, as few boxes that do not
/// overlap.
[[nodiscard]] std::vector<Box> interiorOf(std::span<const Box> land, int depth = 0);
}  // namespace seam
