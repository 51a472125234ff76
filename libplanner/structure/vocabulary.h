// The small values that every kind of declaration shares: blocks, rotations, mirrors and faces.
#pragma once
#include <array>
#include <optional>
#include <vector>

#include "libplanner/noise/dice.h"
#include "libplanner/structure/field.h"
#include "libsurvey/block_table.h"

namespace seam {
inline constexpr int kPlacementRadius = 32;  // of every write from the requested origin, on each axis
inline constexpr int kWriteBudget = 8192;
inline constexpr IntRange kAnyY{kLowestY, kHighestY};
inline constexpr IntRange kWeights{1, 1'000'000};
inline constexpr IntRange kMetadata{0, 15};

/// A name, with or without properties, or a Beta id. Metadata becomes the modern state that it stood for;
/// where that is not known, it is kept as the property `meta`.
[[nodiscard]] BlockId readBlock(const Field& block, int metadata, BlockTable& blocks);

/// Blocks to match, whatever their properties.
class BlockSet {
 public:
  BlockSet() = default;
  BlockSet(const Field& list, BlockTable& blocks);
  [[nodiscard]] bool empty() const { return members_.empty(); }
  [[nodiscard]] bool has(BlockId block, const BlockTable& blocks) const {
    return !empty() && std::ranges::binary_search(members_, blocks.plain(block));
  }

 private:
  std::vector<BlockId> members_;
};

/// A rotation and a mirror, either of which may be left to chance.
struct TurnChoice {
  std::optional<int> quarters = 0;
  std::optional<Turn> mirror = Turn{};

  /// This choice, with what the table's `rotation` and `mirror` say instead.
  [[nodiscard]] TurnChoice changedBy(const Field& table) const;
  [[nodiscard]] Turn draw(Dice dice) const;
};

/// `match`: whether all of a selector's tags are needed.
[[nodiscard]] bool readMatchAll(const Field& selector);

/// The compass faces come first, clockwise, so that their index is a count of quarter turns from north.
inline constexpr std::array<std::string_view, 6> kFaceNames{"north", "east", "south", "west", "down", "up"};
inline constexpr std::array<BlockPos, 6> kFaceSteps{
    {{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 1, 0}}};
/// One bit a face.
using Faces = unsigned;
inline constexpr Faces kAllFaces = 63;
/// All of them if absent.
[[nodiscard]] Faces readFaces(const Field& list);
/// Quarter turns from north.
[[nodiscard]] int readFacing(const Field& facing);

/// numerator / denominator to the nearest integer, halves up.
[[nodiscard]] constexpr int roundedDiv(int numerator, int denominator) {
  return floorDiv(2 * numerator + denominator, 2 * denominator);
}
[[nodiscard]] constexpr int ringDistance(Column c) { return std::max({c.x, -c.x, c.z, -c.z}); }
}  // namespace seam
