#include "libplanner/seam/edge_heights.h"

#include "libplanner/field/curves.h"
#include "libplanner/field/lattice.h"
#include "libplanner/seam/band_tiles.h"

namespace seam {
namespace {
/// Finds the edge columns near a column.
class EdgeIndex {
 public:
  EdgeIndex(const SharedLayout& layout, std::span<const EdgeColumn> columns)
      : lattice_(layout, ChunkPos::kSide), columns_(columns), byChunk_(lattice_.size()) {
    for (std::size_t i = 0; i < columns.size(); ++i) byChunk_[lattice_.nodeAt(columns[i].at)].push_back(i);
  }

  template <class Visit>
  void forEachWithin(Column centre, int radius, Visit visit) const {
    forEachSquare<ChunkPos>(around(centre, radius), [&](ChunkPos chunk) {
      const Lattice::Node node = lattice_.nodeAt(chunk.origin());
      if (node == Lattice::kNoNode) return;
      for (const std::size_t i : byChunk_[node]) {
        if (squaredLength(columns_[i].at - centre) <= radius * radius) visit(i);
      }
    });
  }

 private:
  Lattice lattice_;
  std::span<const EdgeColumn> columns_;
  std::vector<std::vector<std::size_t>> byChunk_;
};

std::vector<EdgeColumn> findEdge(const Draft& draft) {
  const Landscape now{draft.land, draft.plan};
  return collect<EdgeColumn>(*draft.layout, draft.workers, [&](Tile tile, std::vector<EdgeColumn>& found) {
    if (std::ranges::count(draft.plan.keep.tile(tile.number), Keep::Base) == 0) return;
    const Window<Keep, 1> keep(draft.plan.keep, tile.at);
    tile.forEachColumn([&](Slot slot, Column c) {
      // Tiles deep inside a base are not in the draft, so the window's word is checked.
      const auto leavesBase = [&](Column side) {
        return keep[c + side] != Keep::Base && now.keep(c + side) != Keep::Base &&
               !isUnreadBase(draft.land, c + side);
      };
      if (keep[c] == Keep::Base && std::ranges::any_of(kSides, leavesBase)) {
        found.push_back({slot, c, draft.waterBefore[slot], draft.groundBefore[slot], 0});
      }
    });
  });
}

Height median(std::vector<Height>& heights) {
  const auto middle = heights.begin() + static_cast<std::ptrdiff_t>((heights.size() - 1) / 2);
  std::ranges::nth_element(heights, middle);
  return *middle;
}
}  // namespace

Edge::Edge(const Draft& draft) : columns_(findEdge(draft)) {
  constexpr int kLowestTower = 4;
  const int radius = draft.config.edgeSmoothing / 2;
  const EdgeIndex index(draft.layout, columns_);

  std::vector<Height> medians(columns_.size());
  draft.workers.parallelForInBatches(columns_.size(), [&](std::size_t i) {
    EdgeColumn& column = columns_[i];
    std::vector<Height> surfaces;
    surfaces.reserve(4 * static_cast<std::size_t>(radius) + 1);
    index.forEachWithin(column.at, radius,
                        [&](std::size_t near) { surfaces.push_back(draft.surface(columns_[near].slot)); });
    medians[i] = median(surfaces);
    const int above = column.local - medians[i];
    const bool builtUp = above > 0 && draft.marks[column.slot].has(Mark::Built);
    if (column.water == kNoHeight && (builtUp || std::abs(above) >= kLowestTower)) column.local = medians[i];
  });
  draft.workers.parallelForInBatches(columns_.size(), [&](std::size_t i) {
    int sum = 0;
    int count = 0;
    index.forEachWithin(columns_[i].at, radius, [&](std::size_t near) {
      sum += medians[near];
      ++count;
    });
    columns_[i].smoothed = real(sum) / real(count);
  });
}
}  // namespace seam
