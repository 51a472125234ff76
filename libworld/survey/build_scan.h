// Finds what was built in one chunk: by its blocks, block entities, furnishings and the shape of its walls.
#pragma once
#include <vector>

#include "libworld/survey/build_cell.h"
#include "libworld/survey/furnishings.h"
#include "libworld/survey/surface_scan.h"

namespace seam {
/// `blocks` has opened the chunk, and `surface` has run on it. Throws DamagedData.
[[nodiscard]] std::vector<BuildCell> findBuildCells(ChunkPos at, const Chunk& chunk,
                                                    const CatalogCache& blocks, const SurfaceScan& surface,
                                                    const std::vector<Furnishing>& furnishings);
}  // namespace seam
