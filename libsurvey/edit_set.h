#pragma once
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "libsurvey/block_view.h"
#include "libsurvey/edited_chunk.h"

namespace seam {
/// Changes to another view, and itself the view with those changes made. Any number of threads may read it
/// while none writes, and threads may write at once to distinct chunks that are already open.
class EditSet final : public BlockView {
 public:
  /// `base` must outlive this, and not change.
  explicit EditSet(const BlockView& base) : BlockView(base.blocks(), base.heights()), base_(base) {}

  /// A write outside writable(), or to land that is not loaded, is dropped.
  void set(BlockPos pos, BlockId block);
  void apply(std::span<const BlockWrite> writes);

  /// A chunk's edits, which stay at this address; null if none of it is loaded. For one thread at a time.
  EditedChunk* open(ChunkPos chunk);
  /// Forgets a chunk's edits.
  void drop(ChunkPos chunk) { chunks_.erase(chunk); }

  [[nodiscard]] const BlockView& base() const { return base_; }
  /// Every open chunk, in order of position. Some may be unchanged().
  [[nodiscard]] std::vector<const EditedChunk*> chunks() const;
  /// Visits each block that differs from the base's, in an order that does not depend on that of the writes.
  void forEachChange(const std::function<void(const BlockWrite&)>& visit) const;

  [[nodiscard]] BlockId at(BlockPos pos) const override;
  [[nodiscard]] int top(Column column) const override;
  [[nodiscard]] std::string_view biome(BlockPos pos) const override;
  [[nodiscard]] int dataVersion(ChunkPos chunk) const override { return base_.dataVersion(chunk); }
  [[nodiscard]] HeightRange writable(ChunkPos chunk) const override { return base_.writable(chunk); }
  [[nodiscard]] bool holdsItems(BlockPos pos) const override {
    return at(pos) == base_.at(pos) && base_.holdsItems(pos);
  }

 private:
  struct ChunkHash {
    std::size_t operator()(ChunkPos at) const {
      return static_cast<std::size_t>(at.x) * 0x9e3779b1U + static_cast<std::size_t>(at.z);
    }
  };

  [[nodiscard]] const EditedChunk* find(Column column) const;

  const BlockView& base_;
  std::unordered_map<ChunkPos, EditedChunk, ChunkHash> chunks_;
};
}  // namespace seam
