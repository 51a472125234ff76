#pragma once
#include "preview/draw/legend.h"
#include "preview/draw/viewport.h"
#include "preview/look.h"
#include "preview/scene.h"

namespace seam {
[[nodiscard]] Rgb familyColour(RuinFamily family);
/// For the reason at this place in a list of them.
[[nodiscard]] Rgb reasonColour(std::size_t rank);

/// Its footprint, lighter where it stands higher.
void drawRuin(const Canvas& canvas, const Viewport& viewport, const Ruin& ruin, const BlockTable& blocks);
/// A numbered pin for each try that failed, as rejectionKey explains.
void drawRejections(const Canvas& canvas, const Viewport& viewport, const Ruins& ruins, const Figures& scene);

[[nodiscard]] LegendSection ruinKey(const Figures& figures);
[[nodiscard]] LegendSection rejectionKey(const Figures& figures);
}  // namespace seam
