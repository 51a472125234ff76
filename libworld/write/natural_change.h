#pragma once
#include <cstdint>

#include "libsurvey/block_table.h"

namespace seam {
/// How one block came to stand where another stood.
enum class BlockChange : std::uint8_t {
  None,     // the same block, perhaps in a later state or version
  Gone,     // it decayed, melted, fell or was picked, and nothing took its place
  Natural,  // the game does that by itself
  Player,
  // These may be either, and their surroundings tell.
  Stalk,   // natural if it grew up from one that was there
  Trunk,   // natural if new leaves grew with it
  Pool,    // still water: natural if there was water at that height
  Fallen,  // sand or gravel: natural if it is missing higher up
};

/// `upgraded` says that the chunk is of another version now.
[[nodiscard]] BlockChange judgeChange(BlockId from, BlockId to, bool upgraded, const BlockTable& blocks);
}  // namespace seam
