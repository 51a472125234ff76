#pragma once
#include <array>
#include <limits>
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

/// The blocks of a 16x16x16 section, as [y][z][x].
using SectionBlocks = std::array<BlockId, 4096>;

[[nodiscard]] constexpr std::size_t withinSection(BlockPos p) {
  return static_cast<std::size_t>((p.y & 15) * 256 + (p.z & 15) * 16 + (p.x & 15));
}

/// The DataVersion of blocks that come from no world: every block exists in it.
inline constexpr int kEveryVersion = std::numeric_limits<int>::max();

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

  /// A fast way to what at() gives for the section whose lowest y is `bottom`, valid while the view lasts.
  /// Null is always allowed, and sends the caller to at(). A view may unpack a section on its first use.
  [[nodiscard]] virtual const SectionBlocks* section(ChunkPos /*chunk*/, int /*bottom*/) const {
    return nullptr;
  }

  /// Of a loaded chunk; 0 before 1.9.
  [[nodiscard]] virtual int dataVersion(ChunkPos /*chunk*/) const { return kEveryVersion; }
  /// Where a loaded chunk may change: its own height, less what the game has yet to fill below y 0.
  [[nodiscard]] virtual HeightRange writable(ChunkPos /*chunk*/) const { return heights_; }
  /// Whether the block entity there holds items, or loot that has yet to be rolled.
  [[nodiscard]] virtual bool holdsItems(BlockPos /*pos*/) const { return false; }

  [[nodiscard]] bool loaded(Column column) const { return top(column) != kNoHeight; }
  [[nodiscard]] HeightRange heights() const { return heights_; }
  /// What the ids mean.
  [[nodiscard]] BlockTable& blocks() const { return blocks_; }

 private:
  BlockTable& blocks_;
  HeightRange heights_;
};
}  // namespace seam
