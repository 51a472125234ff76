#pragma once
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "libsurvey/block_view.h"
#include "libsurvey/workers.h"
#include "libworld/world.h"

namespace seam {
/// The blocks of those of `chunks` that are finished, in today's names and properties; leaves from before
/// 1.13 have no `distance`. A section stays packed until its first use. Before 1.9, dataVersion() is one of
/// the stand-ins of versions.h, all under 100. A damaged chunk is not loaded, and adds a warning.
[[nodiscard]] std::unique_ptr<BlockView> viewWorld(const World& world, std::span<const ChunkPos> chunks,
                                                   BlockTable& blocks, const Workers& workers,
                                                   std::vector<std::string>& warnings);

/// The same for the chunks that touch `area`. Throws InputError if it is too large to hold.
[[nodiscard]] std::unique_ptr<BlockView> viewWorld(const World& world, const Box& area, BlockTable& blocks,
                                                   const Workers& workers,
                                                   std::vector<std::string>& warnings);
}  // namespace seam
