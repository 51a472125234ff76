// The things that stand on a map.
#pragma once
#include "libplanner/seam/plan.h"
#include "preview/draw/viewport.h"
#include "preview/palette.h"

namespace seam {
/// How far from a thing's own columns these draw, in blocks.
inline constexpr int kSymbolReach = 8;

[[nodiscard]] Rgb crownColour(const Tree& tree, const Tints& biome);
void drawTreeShadow(const Canvas& canvas, const Viewport& viewport, const Tree& tree);
void drawCrown(const Canvas& canvas, const Viewport& viewport, const Tree& tree, Rgb colour);

void drawSpray(const Canvas& canvas, const Viewport& viewport, const Fall& fall);
}  // namespace seam
