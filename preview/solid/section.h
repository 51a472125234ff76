#pragma once
#include <vector>

#include "preview/draw/sheet.h"
#include "preview/look.h"
#include "preview/scene.h"

namespace seam {
/// An upright cut along some columns, before the plan and after it. Unless the look is bare, with heights,
/// coordinates, zones and water levels marked. With no scale in the look, they are about `pixels` wide.
[[nodiscard]] std::array<Panel, 2> sectionPanels(const Scene& scene, const PlannedLand& planned,
                                                 const std::vector<Column>& columns, const Look& look,
                                                 int pixels);

/// What the marks on a section's ground mean.
[[nodiscard]] LegendSection sectionKey();
}  // namespace seam
