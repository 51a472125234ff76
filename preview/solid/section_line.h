#pragma once
#include <optional>
#include <vector>

#include "preview/scene.h"

namespace seam {
/// The columns from one end of a line to the other, one for each step along its longer axis, that lie in a
/// box.
[[nodiscard]] std::vector<Column> columnsAlong(Column from, Column to, const Box& within);

/// A line within the box that runs from a little inside the base out through the seam where there is most to
/// see; failing that, the box's middle row.
[[nodiscard]] std::pair<Column, Column> tellingLine(const PlannedLand& planned, const Box& within);
}  // namespace seam
