// A regional structure is planned whole, on untouched land, and then built a chunk at a time. So the order
// in which chunks come cannot change it.
#pragma once
#include <set>

#include "libplanner/structure/declarations.h"
#include "libplanner/structure/placement.h"
#include "libsurvey/edit_set.h"

namespace seam {
struct RegionalPlan {
  struct Piece {
    std::string structure;
    BlockPos origin;
    BlockBox bounds;
    std::vector<BlockWrite> writes;  // with the terrain's work and conform's offsets resolved
    std::vector<PlacedMarker> markers;
    friend bool operator==(const Piece&, const Piece&) = default;
  };

  std::string key;
  ChunkPos start;
  std::uint64_t fingerprint = 0;  // of the declarations and the seed that it was planned from
  std::vector<Piece> pieces;      // the root first; none if it found no site
  std::set<ChunkPos> unbuilt;

  /// Whether it is unfinished, and its declarations have changed. `regional` is null if they are gone.
  [[nodiscard]] bool paused(const Regional* regional, std::int64_t seed) const;
  /// Writes the chunk's slice, unless it is built already or the plan is paused.
  void build(ChunkPos chunk, const Regional* regional, std::int64_t seed, EditSet& edits);

  friend bool operator==(const RegionalPlan&, const RegionalPlan&) = default;
};

/// The start chunks that touch `area`: one a region.
[[nodiscard]] std::vector<ChunkPos> regionalStarts(const Regional& regional, std::int64_t seed,
                                                   const Box& area);

/// `rejected` is told of each position that the root tried in vain.
[[nodiscard]] RegionalPlan planRegional(const Regional& regional, const BlockView& world, std::int64_t seed,
                                        ChunkPos start,
                                        const std::function<void(const Placement&)>& rejected = {});
/// The same, with the first try at a column of the caller's choice.
[[nodiscard]] RegionalPlan planRegionalAt(const Regional& regional, const BlockView& world, std::int64_t seed,
                                          Column centre,
                                          const std::function<void(const Placement&)>& rejected = {});
}  // namespace seam
