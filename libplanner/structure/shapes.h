#pragma once
#include <vector>

#include "libplanner/structure/field.h"

namespace seam {
/// Whether sum((offset / radius)^2) <= 1, tested in integers. Radii are positive.
[[nodiscard]] bool inEllipsoid(BlockPos offset, BlockPos radii);

/// The cells of a block, fill, shell, frame, line, staircase, cylinder or ellipsoid element.
[[nodiscard]] std::vector<BlockPos> readShape(std::string_view type, const Field& element);

/// The box between an element's `from` and `to`.
[[nodiscard]] BlockBox readSpan(const Field& element);
}  // namespace seam
