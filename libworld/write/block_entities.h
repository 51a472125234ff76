#pragma once
#include <string>
#include <string_view>

#include "libsurvey/edited_chunk.h"

namespace seam {
/// What a version calls the block entity of a block such as "minecraft:oak_sign". Empty if it has none, and
/// for a mod's block, to which the game gives one when it first needs it.
[[nodiscard]] std::string blockEntityId(std::string_view block, int dataVersion);

/// The bytes of a compound. Before 1.9, which has no loot tables, a few small treasures stand in for one.
[[nodiscard]] std::string newBlockEntity(const std::string& id, const NewBlockEntity& wanted,
                                         int dataVersion);
}  // namespace seam
