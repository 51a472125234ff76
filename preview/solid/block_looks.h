#pragma once
#include <cstdint>
#include <vector>

#include "libsurvey/block_view.h"
#include "preview/palette.h"

namespace seam {
/// How a block looks from the side and above.
struct BlockLook {
  enum class Matter : std::uint8_t { Solid, Leaves, Water, FallingWater, Glowing };
  static constexpr int kCells = 4;  // along each side of `shape`

  Matter matter = Matter::Solid;
  Swatch swatch;
  bool turf = false;        // earth below its top
  bool bulky = false;       // it shows where blocks are drawn as plain cubes
  bool flooded = false;     // water fills the rest of it
  bool floats = false;      // where blocks are plain cubes, it colours the water under it
  std::uint64_t shape = 0;  // which cells it fills, a bit each, [y][z][x]

  [[nodiscard]] bool fills(int x, int y, int z) const {
    return (shape >> ((y * kCells + z) * kCells + x) & 1) != 0;
  }
};

/// The look of every block that a table holds when this is made.
class BlockLooks {
 public:
  explicit BlockLooks(const BlockTable& blocks);
  [[nodiscard]] const BlockLook& operator[](BlockId id) const { return looks_[static_cast<std::size_t>(id)]; }
  [[nodiscard]] const BlockLook& water() const { return water_; }

 private:
  std::vector<BlockLook> looks_;
  BlockLook water_;
};

/// The colours of a view's biomes. Each thread needs its own.
class BiomeTints {
 public:
  explicit BiomeTints(const BlockView& view) : view_(view) {}
  /// Blended across the borders between biomes.
  [[nodiscard]] Rgb at(BlockPos pos, const Swatch& swatch);

 private:
  [[nodiscard]] Rgb of(std::string_view biome, Tint tint);

  const BlockView& view_;
  std::vector<std::pair<std::string_view, Tints>> known_;
};
}  // namespace seam
