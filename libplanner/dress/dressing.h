// Layers 3 to 7 of a seam: a plan and the world's blocks in, edits out.
#pragma once
#include <functional>
#include <string>
#include <vector>

#include "libplanner/dress/role_palette.h"
#include "libplanner/seam/planner.h"
#include "libplanner/seam/ruins.h"
#include "libsurvey/edit_set.h"

namespace seam {
struct Dressing {
  Landscape after;
  const Ruins& ruins;
  const Config& config;
  const RolePalette& palette;
  std::function<bool(std::string_view state, int dataVersion)> blockExists;
  std::function<std::string(int dataVersion)> biome;  // to paint in a chunk of that version
  bool paintBase = false;                             // the base's cells take the biome too
};

/// A part of the band that is dressed at one time, so that memory does not grow with the band's length.
struct DressBatch {
  Box core;                      // whole chunks; no two batches' cores overlap
  std::vector<ChunkPos> chunks;  // to load: those of the core that may change, and a halo round them
};

inline constexpr int kUsualBatchSide = 48;  // chunks

/// The result of dressing every batch does not depend on `side`.
[[nodiscard]] std::vector<DressBatch> splitIntoBatches(const Dressing& dressing, int side = kUsualBatchSide);

/// `edits` must be empty, and lie on the batch's chunks as they were surveyed. It ends with the core's edits.
/// Kept columns lose nothing but the crowns of felled trees, and a block that holds items is never replaced.
void dressBatch(const Dressing& dressing, const DressBatch& batch, EditSet& edits, const Workers& workers,
                const StepDone& stepDone = {});
}  // namespace seam
