#pragma once
#include <span>
#include <string_view>

#include "libsurvey/block_table.h"
#include "libsurvey/coords.h"

namespace seam {
/// The lowest and highest y that a block can have.
struct HeightRange {
  int min = 0;
  int max = 0;
  [[nodiscard]] constexpr bool contains(int y) const { return min <= y && y <= max; }
};

struct BlockWrite {
  BlockPos at;
  BlockId block = BlockId::Air;
  friend bool operator==(const BlockWrite&, const BlockWrite&) = default;
};

/// Blocks to read: a real world, a plan's columns, a test's boxes, or any of them with edits on top.
class BlockView {
 public:
  BlockView(BlockTable& blocks, HeightRange heights) : blocks_(blocks), heights_(heights) {}
  BlockView(const BlockView&) = delete;
  BlockView& operator=(const BlockView&) = delete;
  virtual ~BlockView() = default;

  /// Air outside heights(), and where the land is not loaded.
  [[nodiscard]] virtual BlockId at(BlockPos pos) const = 0;

  /// Where a search from the sky can start: all above it is air. It may be too high, but the closer the
  /// faster. kNoHeight exactly where the land is not loaded.
  [[nodiscard]] virtual int top(Column column) const = 0;

  /// Such as "minecraft:plains"; empty if unknown.
  [[nodiscard]] virtual std::string_view biome(BlockPos /*pos*/) const { return {}; }

  [[nodiscard]] bool loaded(Column column) const { return top(column) != kNoHeight; }
  [[nodiscard]] HeightRange heights() const { return heights_; }
  /// What the ids mean.
  [[nodiscard]] BlockTable& blocks() const { return blocks_; }

 private:
  BlockTable& blocks_;
  HeightRange heights_;
};
}  // namespace seam
