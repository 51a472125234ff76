#pragma once
#include <bit>
#include <cstdint>
#include <vector>

#include "libsurvey/coords.h"

namespace seam {
/// Numbers the positions that it is given, from 0. They must lie within 1024 of each other along x and z.
/// Open addressing in one allocation: a placement is too short to pay for a node a block.
class PositionIndex {
 public:
  explicit PositionIndex(std::size_t expected = 0) : slots_(std::bit_ceil(2 * expected + 16)) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  /// The position's number, which is the last if it is new.
  std::size_t add(BlockPos pos) {
    if (2 * size_ >= slots_.size()) grow();
    const std::uint32_t key = keyOf(pos);
    Entry& entry = slots_[slotFor(key)];
    if (entry.rank == 0) entry = {key, static_cast<std::uint32_t>(++size_)};
    return entry.rank - 1;
  }
  /// The position's number, or size() if it has none.
  [[nodiscard]] std::size_t find(BlockPos pos) const {
    const Entry& entry = slots_[slotFor(keyOf(pos))];
    return entry.rank == 0 ? size_ : entry.rank - 1;
  }

 private:
  struct Entry {
    std::uint32_t key;
    std::uint32_t rank;  // the number plus one; 0 in a free slot
  };

  static std::uint32_t keyOf(BlockPos p) {
    return static_cast<std::uint32_t>(p.y) << 20 |
           static_cast<std::uint32_t>((p.z & 1023) << 10 | (p.x & 1023));
  }
  [[nodiscard]] std::size_t slotFor(std::uint32_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = static_cast<std::size_t>(std::uint64_t{key * 0x9e3779b1U} * slots_.size() >> 32);
    while (slots_[slot].rank != 0 && slots_[slot].key != key) slot = (slot + 1) & mask;
    return slot;
  }
  void grow() {
    std::vector<Entry> old(slots_.size() * 4);
    old.swap(slots_);
    for (const Entry& entry : old) {
      if (entry.rank != 0) slots_[slotFor(entry.key)] = entry;
    }
  }

  std::vector<Entry> slots_;
  std::size_t size_ = 0;
};
}  // namespace seam
