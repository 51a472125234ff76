// A grid as blocks to look at. A survey holds only columns, so what stands on them is a likeness: the
// land's own trees are a trunk and three layers of leaves, and buildings are solid.
#pragma once
#include <memory>

#include "libsurvey/block_view.h"
#include "preview/look.h"
#include "preview/scene.h"

namespace seam {
/// The view points into the land.
[[nodiscard]] std::shared_ptr<const BlockView> sceneryBefore(const PlannedLand& planned);

/// With the falls, trees and ruins that reach into `box`. The view points into the land and its plan.
[[nodiscard]] std::shared_ptr<const BlockView> sceneryAfter(const PlannedLand& planned, const Config& config,
                                                            Overlays overlays, const Box& box);

/// The lowest y to draw of a box.
[[nodiscard]] int floorOf(const PlannedLand& planned, const Box& box);
}  // namespace seam
