#pragma once
#include <memory>
#include <string>
#include <vector>

#include "libsurvey/block_view.h"
#include "libsurvey/workers.h"
#include "libworld/world.h"

namespace seam {
/// The blocks of every finished chunk that touches `area`. Blocks from before 1.13 have no properties.
/// A damaged chunk is not loaded, and adds a warning. Throws InputError if the area is too large to hold.
[[nodiscard]] std::unique_ptr<BlockView> viewWorld(const World& world, const Box& area, BlockTable& blocks,
                                                   const Workers& workers,
                                                   std::vector<std::string>& warnings);
}  // namespace seam
