#pragma once
#include "libplanner/structure/terrain_parts.h"

namespace seam {
[[nodiscard]] Excavation readExcavation(const Field& table, FootprintReader& footprints, BlockTable& blocks);
}  // namespace seam
