#pragma once
#include "libplanner/structure/build.h"

namespace seam {
/// Runs the template's processors over its build, in order.
void runProcessors(const Template& source, Dice dice, BlockTable& blocks, BuiltTemplate& build);

/// Whether weathering spares the cell: it is tagged `protected`, has a block entity, or lies under a
/// connector, support, data or loot marker.
[[nodiscard]] bool isSpared(const BuiltCell& cell, const BuiltTemplate& build, const BlockTable& blocks);
}  // namespace seam
