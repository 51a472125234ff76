#pragma once
#include <cstdint>

#include "preview/map/tile_columns.h"

namespace seam {
/// How brightly a sun in the north-west lights each column, for lit(): hill shading, the edges of blocks,
/// soft shadows and the dimness of hollows.
[[nodiscard]] PerColumn<std::int16_t> lightOf(const TileColumns& columns, VectorTarget target);
}  // namespace seam
