// Maps of lines between chunks, coloured by the step across them: a world's walls, and a port's outline.
#pragma once
#include <span>
#include <string>

#include "libplanner/walls/kept_side.h"
#include "libsurvey/port_site.h"
#include "preview/scene.h"
#include "preview/sketch.h"

namespace seam {
[[nodiscard]] Image drawWallMap(const Sketch& sketch, const ChunkGraph& graph, std::span<const Wall> walls,
                                const KeptSide& side, const std::string& subtitle, const Workers& workers);

/// A panel for each sketch of the new world with the `ported` chunks in it, and beside each the fold's plan,
/// unless that is null.
[[nodiscard]] Image drawPort(std::span<const Sketch> sketches, const PortSite& site, const ChunkSet& ported,
                             const Scene* fold, const std::string& subtitle, const Workers& workers);
}  // namespace seam
