// What the dressing must know of a block to leave the world standing: what holds it, and what it holds.
#pragma once
#include <atomic>
#include <cstdint>
#include <vector>

#include "libsurvey/block_table.h"

namespace seam::dress {
enum class Habit : std::uint32_t {
  Known = 1U << 0,
  Air = 1U << 1,
  Firm = 1U << 2,  // it carries what stands on it, and holds water back
  Ice = 1U << 3,
  Soil = 1U << 4,
  Loose = 1U << 5,  // it falls
  Built = 1U << 6,
  Guarded = 1U << 7,  // bedrock, or it has a block entity
  Water = 1U << 8,    // also what stands in it
  Still = 1U << 9,    // a source of water
  Lava = 1U << 10,
  Log = 1U << 11,     // it keeps leaves alive
  Timber = 1U << 12,  // felled with a tree: logs, roots, nests and giant mushrooms
  Leaves = 1U << 13,
  Decays = 1U << 14,  // natural leaves
  Crown = 1U << 15,   // leaves, and what may lie on a tree or hang from it
  Stands = 1U << 16,  // it needs the block below
  Hangs = 1U << 17,   // it needs the block above
  Clings = 1U << 18,  // it needs a block beside it
  Snow = 1U << 19,    // a layer
  Rooted = 1U << 20,  // it needs soil
  // The sides that it clings to, in the order of kFaces. With none of them, any side will do.
  West = 1U << 21,
  East = 1U << 22,
  North = 1U << 23,
  South = 1U << 24,
  Down = 1U << 25,
  Up = 1U << 26,
};

/// In steps through leaves from a log, past which a leaf decays.
inline constexpr int kFurthestLeaf = 6;

inline constexpr BlockPos kUp{0, 1, 0};
inline constexpr BlockPos kDown{0, -1, 0};
inline constexpr std::array<BlockPos, 6> kFaces{{{-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}, kDown, kUp}};
inline constexpr std::array<std::string_view, 6> kFaceNames{"west", "east", "north", "south", "down", "up"};

struct Habits : Flags<Habit> {
  static constexpr int kLevelShift = 28;

  template <class... Any>
  [[nodiscard]] constexpr bool hasAny(Any... habit) const {
    return (bits & (static_cast<Bits>(habit) | ...)) != 0;
  }
  /// A bit for each of kFaces.
  [[nodiscard]] constexpr unsigned faces() const { return bits / static_cast<Bits>(Habit::West) & 63U; }
  /// Of flowing water: 1 to 7 away from its source, or 8 and more if it falls.
  [[nodiscard]] constexpr int level() const { return static_cast<int>(bits >> kLevelShift); }
};

/// Judges each block state once. BlockId::None, for land that is not loaded, holds everything.
/// Safe on any number of threads.
class HabitTable {
 public:
  explicit HabitTable(const BlockTable& blocks);

  [[nodiscard, gnu::always_inline]] Habits operator[](BlockId id) const {
    const std::uint32_t bits = known_[static_cast<std::size_t>(id)].load(std::memory_order_relaxed);
    return {{bits != 0 ? bits : learn(id)}};
  }

 private:
  [[gnu::cold, gnu::noinline]] std::uint32_t learn(BlockId id) const;

  const BlockTable& blocks_;
  mutable std::vector<std::atomic<std::uint32_t>> known_;
};

/// The block with another value for a property; the same block if it has no such property.
[[nodiscard]] BlockId withProperty(BlockTable& blocks, BlockId id, std::string_view key,
                                   std::string_view value);
}  // namespace seam::dress
