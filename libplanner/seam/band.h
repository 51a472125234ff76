// The band: the land near enough to a base for the seam to change it.
#pragma once
#include "libplanner/seam/draft.h"

namespace seam {
/// A draft that changes nothing yet, over the tiles that the band may touch.
[[nodiscard]] Draft startDraft(const Land& land, const Config& config, const Workers& workers);

/// Measures how far each column is from the base, from what must not change, and from the sea's shore.
/// Call it once `keep` is final.
void measureBand(Draft& draft);
}  // namespace seam
