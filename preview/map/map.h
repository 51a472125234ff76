#pragma once
#include "libsurvey/workers.h"
#include "preview/draw/legend.h"
#include "preview/draw/viewport.h"
#include "preview/look.h"
#include "preview/scene.h"

namespace seam {
/// One grid seen from above. The view is plan, before, zones, levels or cutfill.
struct Map {
  const Scene& scene;
  const PlannedLand& planned;
  View view = View::Plan;
  Overlays overlays;
  Viewport viewport;
};

/// Sets every pixel of a canvas of the viewport's size.
void drawMap(const Canvas& canvas, const Map& map, const Workers& workers);

[[nodiscard]] Legend mapLegend(const Scene& scene, View view, Overlays overlays);
[[nodiscard]] LegendSection zoneKey(const Figures& figures);
}  // namespace seam
