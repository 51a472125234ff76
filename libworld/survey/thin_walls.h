// A hut of dirt, stone or logs has no block that gives it away, but land is seldom a straight wall one block
// thick.
#pragma once
#include <functional>
#include <span>

#include "libworld/survey/surface_scan.h"

namespace seam {
enum class WallAxis : std::uint8_t { X = 1, Z = 2 };

/// Calls visit(layer, column, axis), perhaps more than once, for each block in a patch of wall three long and
/// three high that is open on both sides. It sees no wall that runs along the chunk's edge.
void forEachThinWall(std::span<const FormLayer> layers,
                     const std::function<void(std::size_t, std::size_t, WallAxis)>& visit);
}  // namespace seam
