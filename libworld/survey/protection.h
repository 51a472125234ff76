// Decides the fate of each structure and build, and marks the columns of those that stay.
#pragma once
#include <cstdint>

#include "libworld/survey/builds.h"
#include "libworld/survey/structures.h"

namespace seam {
/// These need the land's ground and base. They add to its features.
void protectStructure(Land& land, const FoundStructure& structure, const Findings& findings,
                      std::int64_t livedInTicks);
void protectBuild(Land& land, const Build& build);
}  // namespace seam
