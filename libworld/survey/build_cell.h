#pragma once
#include <bit>
#include <cstdint>

#include "libsurvey/coords.h"
#include "libworld/survey/recipes.h"

namespace seam {
/// What was built in a cube of 4x4x4 blocks. Each mask has one bit a block.
struct BuildCell {
  static constexpr int kSide = 4;

  BlockPos origin;
  int depth = INT16_MAX;     // how far its shallowest block lies below the ground; 0 or less in the open
  std::uint64_t built = 0;   // blocks that only builders place
  std::uint64_t plain = 0;   // other blocks, that stand in a straight thin wall
  std::uint64_t filled = 0;  // containers that hold something, and furnishings
  Ingredients ingredients;
  std::uint16_t name = 0;  // its commonest block, if one makes up most of it
  std::int8_t nameLead = 0;
  bool stocked : 1 = false;   // something in `filled` is not a minecart, and so not a mineshaft's
  bool opened : 1 = false;    // a chest or the like in `filled` holds items, and not loot to be rolled
  bool valuable : 1 = false;  // it has a block that is dear to a player
  bool golden : 1 = false;    // the same for gold, of which a fold's ruins are built too
  bool wallAlongX : 1 = false;
  bool wallAlongZ : 1 = false;

  [[nodiscard]] static constexpr std::uint64_t bitOf(BlockPos at) {
    return std::uint64_t{1} << ((at.y & 3) * 16 + (at.z & 3) * 4 + (at.x & 3));
  }
  [[nodiscard]] std::uint64_t blocks() const { return built | plain; }
  [[nodiscard]] bool dear() const { return filled != 0 || valuable || golden; }
  [[nodiscard]] int count() const { return std::popcount(blocks()); }

  /// Calls visit(BlockPos) for each block of a mask.
  template <class Visit>
  void forEach(std::uint64_t mask, Visit visit) const {
    for (; mask != 0; mask &= mask - 1) {
      const int bit = std::countr_zero(mask);
      visit(origin + BlockPos{bit & 3, bit >> 4, bit >> 2 & 3});
    }
  }
};

/// The smallest box that holds the blocks added.
struct BoxAround {
  BlockBox box{{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}};

  void add(BlockPos at) {
    box = {{std::min(box.min.x, at.x), std::min(box.min.y, at.y), std::min(box.min.z, at.z)},
           {std::max(box.max.x, at.x), std::max(box.max.y, at.y), std::max(box.max.z, at.z)}};
  }
  void add(const BuildCell& cell) {
    cell.forEach(cell.blocks(), [&](BlockPos at) { add(at); });
  }
};
}  // namespace seam
