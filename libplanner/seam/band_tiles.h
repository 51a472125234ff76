// Which tiles of a survey the plan works on.
#pragma once
#include <span>

#include "libsurvey/survey.h"
#include "libsurvey/workers.h"

namespace seam {
/// A world's survey reads all round a base, so a tile that it lacks beside one is the middle of a large base.
[[nodiscard]] inline bool isUnreadBase(const Land& land, Column beside) {
  return land.band > 0 && land.area.empty() && !land.layout().has(TilePos::of(beside));
}

/// For each tile on a base's outline, the box round its stretch of it. Margin that may wear away counts too.
[[nodiscard]] std::vector<Box> findOutline(const Land& land, const Workers& workers);

/// Those within `reach` of the outline, less those deep inside a base.
[[nodiscard]] SharedLayout tilesNear(std::span<const Box> outline, const Land& land, int reach);

/// Blocks by which the survey is narrower than the band.
[[nodiscard]] int bandShortfall(std::span<const Box> outline, const Land& land, int band);
}  // namespace seam
