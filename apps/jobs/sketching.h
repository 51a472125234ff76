// Fills a Sketch from a world's chunks.
#pragma once
#include "libworld/survey/rim_scan.h"
#include "libworld/survey/world_survey.h"
#include "preview/sketch.h"

namespace seam {
void addToSketch(Sketch& sketch, const ChunkSurface& surface);
/// Once every chunk is in it: trims it to `pixels` a side, and names its blocks and biomes.
void finishSketch(Sketch& sketch, int pixels, const Catalog& catalog);

/// Reads one of each box and a little more, at a size that lets them share a picture.
[[nodiscard]] std::vector<Sketch> sketchGroups(const World& world, const SurveyRequest& request,
                                               std::span<const Box> groups, const Workers& workers);
}  // namespace seam
