#pragma once
#include "libplanner/biome/world_structure.h"
#include "libplanner/seam/forest_mix.h"
#include "libsurvey/workers.h"

namespace seam {
/// A world structure whose biomes are kinds of river forest.
struct ForestKinds {
  WorldStructure structure;
  std::vector<ForestKind> kinds;  // by code
};

/// `usual` serves where a biome's Seam table gives none. Throws InputError.
[[nodiscard]] ForestKinds readForestKinds(Assets& assets, std::int64_t seed, const ForestColours& usual);

[[nodiscard]] ForestMix spreadForestKinds(const ForestKinds& forest, const SharedLayout& layout, Dice dice,
                                          const Workers& workers);
}  // namespace seam
