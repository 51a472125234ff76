// From the land that is kept to the grids of a survey, and the chunks that each needs.
#pragma once
#include <vector>

#include "libsurvey/survey.h"

namespace seam {
struct KeptLand {
  std::vector<Box> named;   // what the user named
  std::vector<Box> built;   // builds that were found
  std::vector<Box> margin;  // land round those, which may wear away
};

struct GridPlan {
  Box bounds;
  SharedLayout layout;
  std::vector<ChunkPos> chunks;  // those within the band of its bases, region by region
};

/// Whether to read the land deep inside a very large base, which no seam can reach.
enum class Middles : std::uint8_t { Read, Skip };

/// One grid for each set of bases whose bands meet, north to south. An `area` that is not empty leaves out
/// the land that is further than the band from it. Throws InputError if a grid is too large.
[[nodiscard]] std::vector<GridPlan> planGrids(const KeptLand& kept, int band, const Box& area,
                                              Middles middles);

/// Makes the kept land's generated columns base. With `wear`, the rim of what was named is wearable too.
void markBase(Land& land, const KeptLand& kept, bool wear);

/// The part of the kept land that no seed wears away.
[[nodiscard]] std::vector<Box> lastingPart(const KeptLand& kept, bool wear);

/// Whatever stands on wearable ground in `boxes` is protected and not base, so that it gets no seam of its
/// own.
void releaseLandmarks(Land& land, const std::vector<Box>& boxes);

/// Keeps a plan from changing the boxes, as if they were built on. Returns whether it could have.
bool spareLand(Land& land, const std::vector<Box>& boxes);

/// How much of a base may wear away: the planner's line runs up to this far from the builds.
inline constexpr int kWearableWidth = 24;
}  // namespace seam
