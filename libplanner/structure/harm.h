// Keeps placements off what has been built in a saved world.
#pragma once
#include <optional>
#include <span>

#include "libsurvey/block_view.h"

namespace seam {
/// A built block that the writes would replace, enclose, cover or undermine. Only a saved world has any, and
/// those that an EditSet has put on top of it do not count.
[[nodiscard]] std::optional<BlockPos> findHarmedBuild(std::span<const BlockWrite> writes,
                                                      const BlockView& world);
}  // namespace seam
