#pragma once
#include <array>
#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "libsurvey/block_view.h"

namespace seam {
/// Changes to the blocks of another view, and itself the view with those changes made. A 16x16x16 section
/// is stored densely from its first write. Any number of threads may read it while none writes.
class EditSet final : public BlockView {
 public:
  /// `base` must outlive this.
  explicit EditSet(const BlockView& base) : BlockView(base.blocks(), base.heights()), base_(base) {}

  /// A write outside heights(), or to land that is not loaded, is dropped.
  void set(BlockPos pos, BlockId block);
  void apply(std::span<const BlockWrite> writes);

  /// Visits each block that differs from the base's, in an order that does not depend on that of the writes.
  void forEachChange(const std::function<void(const BlockWrite&)>& visit) const;

  [[nodiscard]] BlockId at(BlockPos pos) const override;
  [[nodiscard]] int top(Column column) const override;
  [[nodiscard]] std::string_view biome(BlockPos pos) const override { return base_.biome(pos); }

 private:
  using Section = std::array<BlockId, 4096>;  // [y][z][x]; BlockId::None where the base shows through
  struct Chunk {
    std::array<Height, 256> tops;                    // the highest write in each column
    std::vector<std::unique_ptr<Section>> sections;  // from the lowest up
  };
  struct ChunkHash {
    std::size_t operator()(ChunkPos at) const {
      return static_cast<std::size_t>(at.x) * 0x9e3779b1U + static_cast<std::size_t>(at.z);
    }
  };

  [[nodiscard]] std::size_t sectionNumber(int y) const {
    return static_cast<std::size_t>((y >> 4) - (heights().min >> 4));
  }

  const BlockView& base_;
  std::unordered_map<ChunkPos, Chunk, ChunkHash> chunks_;
};
}  // namespace seam
