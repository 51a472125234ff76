// What a map draws along the borders between columns, as fine as its scale allows.
#pragma once
#include "preview/draw/viewport.h"
#include "preview/look.h"
#include "preview/map/tile_columns.h"

namespace seam {
inline constexpr Rgb kBaseLine = rgb(0xffffff);
inline constexpr Rgb kProtectedLine = rgb(0xff8ad8);
inline constexpr Rgb kBiomeLine = rgb(0xffd870);
inline constexpr Rgb kContourLine = rgb(0x2a1c0c);
inline constexpr Rgb kChunkLine = rgb(0x0c1014);
inline constexpr int kContourStep = 8;

/// From 4 pixels a column: light on the edges of blocks that face the sun, and shade on the others.
void drawBevels(const Canvas& canvas, const Viewport& viewport, const TileColumns& columns);
/// The biome's outline, contours and chunk lines, as asked for; the base's and protected outlines always.
void drawLines(const Canvas& canvas, const Viewport& viewport, const TileColumns& columns, Overlays overlays);
/// Covers the columns that are not generated.
void drawHoles(const Canvas& canvas, const Viewport& viewport, const TileColumns& columns);
}  // namespace seam
