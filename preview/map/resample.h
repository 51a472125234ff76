#pragma once
#include "preview/draw/viewport.h"
#include "preview/map/tile_columns.h"

namespace seam {
/// Draws a tile's colours at the viewport's scale: as squares above 1, as means below it.
void drawColumns(const Canvas& canvas, const Viewport& viewport, TilePos at, const PerColumn<Rgb>& colours);
}  // namespace seam
