// Reads only the surface of chunks, for work that covers a whole world.
#pragma once
#include <functional>
#include <span>
#include <vector>

#include "libsurvey/chunk_rim.h"
#include "libworld/survey/findings.h"

namespace seam {
/// The heights and biomes; `built` and `bare` are left empty.
[[nodiscard]] Rims rimsOf(const ChunkColumns& columns);

struct ChunkSurface {
  ChunkFacts facts;
  const ChunkColumns& columns;
  Rims rims;
  bool builtOn = false;  // some top block was placed by a builder, who may be the generator
};
using SurfaceSink = std::function<void(const ChunkSurface&)>;

/// Calls visit, on any thread, for each of the chunks that is finished. Returns those that are damaged.
[[nodiscard]] std::vector<DamagedChunk> readSurfaces(Catalog& catalog, std::span<const ChunkPos> positions,
                                                     const SurfaceSink& visit, const Workers& workers,
                                                     const Progress& progress);
}  // namespace seam
