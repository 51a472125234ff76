// A leaf belongs to the logs that are nearest to it, by steps through leaves as the game counts them. It goes
// when the last of those has gone, so a felled tree goes whole, and its neighbours keep their crowns.

#include <bit>
#include <cstring>

#include "libplanner/dress/passes.h"

namespace seam::dress {
namespace {
/// Works on a dense copy of where the leaves were, a byte a block, with a border of one block.
class LeafFall {
 public:
  /// Decides for the leaves in `box`.
  LeafFall(Worksite& site, const Box& box)
      : site_(site),
        box_(box),
        reach_(box.grown(kFurthestLeaf)),
        row_(reach_.width() + 2),
        layer_(row_ * (reach_.depth() + 2)) {
    site_.forEachPlot(reach_, [&](const Plot& plot) { floor_ = std::min(floor_, plot.lowestGround - 1); });
    cells_.reserve(cellsUpTo(std::max(floor_, site_.view.heights().max)));
  }

  void run() {
    site_.forEachPlot(reach_, [&](Plot& plot) { scan(plot); });
    for (const int leaf : unseen_) reach(leaf, 1, true);
    for (std::size_t next = 0; next < reached_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
      const int from = reached_[next];
      const Cell cell = cellAt(from);
      if (cell.distance == kFurthestLeaf) continue;
      for (const int step : {-1, 1, -row_, row_, -layer_, layer_})
        reach(from + step, cell.distance + 1U, cell.fed);
    }
    for (const auto& [at, index] : leaves_) {
      if (!cellAt(index).fed && cellAt(index).stays) drop(at, cellAt(index).distance == 0);
    }
  }

 private:
  struct Cell {
    std::uint8_t distance : 3;  // from the nearest log; 0 until one is found
    bool leaf : 1;
    bool stays : 1;  // nothing has replaced it
    bool fed : 1;    // it stays, and so does a shortest way from it to a log
  };

  [[nodiscard]] Cell& cellAt(int index) { return cells_[static_cast<std::size_t>(index)]; }
  [[nodiscard]] int indexOf(BlockPos p) const {
    return (p.y - floor_) * layer_ + (p.z - reach_.z0 + 1) * row_ + p.x - reach_.x0 + 1;
  }

  [[nodiscard]] std::size_t cellsUpTo(int y) const {
    return static_cast<std::size_t>((y - floor_ + 2) * layer_);
  }
  void growTo(int y) {
    const std::size_t held = cells_.size();
    if (cellsUpTo(y) <= held) return;
    cells_.resize(cellsUpTo(y));
    std::memset(&cells_[held], 0, cells_.size() - held);
  }

  void scan(Plot& plot) {
    const Box part = plot.at.box().clippedTo(reach_);
    // A crown may reach under the ground of the next chunk, into a cave's mouth.
    int lowest = plot.lowestGround;
    site_.forEachPlot(part.grown(1).clippedTo(reach_),
                      [&](const Plot& near) { lowest = std::min(lowest, near.lowestGround); });
    std::array<int, ChunkPos::kSide> tops;  // by row
    tops.fill(floor_);
    forEachColumn(part, [&](Column c) { tops[c.z & 15] = std::max(tops[c.z & 15], site_.view.top(c)); });
    const int top = std::ranges::max(tops);
    growTo(top);
    const unsigned inPart = ((1U << part.width()) - 1) << (part.x0 & 15);
    for (int y = lowest; y <= top; ++y) {
      const Plot::Section& section = site_.section(plot, y);
      for (int z = part.z0; z <= part.z1; ++z) {
        if (y > tops[z & 15]) continue;
        const std::size_t first = withinSection({0, y, z});
        for (unsigned rest = treesIn(&section.before[first]) & inPart; rest != 0; rest &= rest - 1) {
          const int x = std::countr_zero(rest);
          const BlockId was = section.before[first + x];
          note({plot.at.origin().x + x, y, z}, site_.habits(was), section.now[first + x] == was);
        }
      }
    }
  }

  /// A bit for each log and leaf in a row of a section, found without a branch for each block.
  [[nodiscard]] unsigned treesIn(const BlockId* row) const {
    const auto isTree = [&](std::size_t x) {
      return unsigned{site_.habits(row[x]).hasAny(Habit::Log, Habit::Leaves)};
    };
    std::array<std::uint64_t, 4> fours;
    std::memcpy(fours.data(), row, sizeof fours);
    if (fours[0] == std::rotl(fours[0], 16) &&
        ((fours[0] ^ fours[1]) | (fours[0] ^ fours[2]) | (fours[0] ^ fours[3])) == 0)
      return isTree(0) * 0xFFFF;
    unsigned trees = 0;
#pragma GCC unroll 16
    for (std::size_t x = 0; x < ChunkPos::kSide; ++x) trees |= isTree(x) << x;
    return trees;
  }

  void note(BlockPos p, Habits block, bool stays) {
    const int index = indexOf(p);
    if (block.has(Habit::Log)) return addLog(index, stays);
    cellAt(index) = {0, true, stays, false};
    if (box_.contains(p.column())) leaves_.emplace_back(p, index);
    // Its log may stand in land that is not loaded.
    if (((p.x + 1) & 15) > 1 && ((p.z + 1) & 15) > 1) return;
    for (const BlockPos side : std::span(kFaces).first(4)) {
      if (!site_.plotOf((p + side).column())) unseen_.push_back(index);
    }
  }

  void addLog(int index, bool stays) {
    cellAt(index).fed = stays;
    reached_.push_back(index);
  }

  void reach(int index, unsigned distance, bool fed) {
    Cell& cell = cellAt(index);
    if (!cell.leaf) return;
    if (cell.distance == 0) {
      cell.distance = distance & 7U;
      reached_.push_back(index);
    }
    if (fed && cell.distance == distance) cell.fed = cell.stays;
  }

  /// Leaves that had no log before go only where the plan has work.
  void drop(BlockPos p, bool orphan) {
    Plot& plot = *site_.plotOf(p.column());
    const PlannedColumn& column = plot[p.column()];
    const bool cleared = column.free() && column.traits.has(Trait::Felled);
    const Habits leaf = site_.habits(site_.at(plot, p));
    if (cleared || (leaf.has(Habit::Decays) && (!orphan || column.reshaped())))
      site_.overwrite(plot, p, site_.remainsOf(leaf));
  }

  Worksite& site_;
  Box box_;
  Box reach_;
  int row_;
  int layer_;
  int floor_ = kHighestY;
  Buffer<Cell> cells_;
  std::vector<int> reached_;  // the logs, then the leaves by distance
  std::vector<int> unseen_;   // leaves beside land that is not loaded
  std::vector<std::pair<BlockPos, int>> leaves_;
};
}  // namespace

void dropLeaves(Worksite& site, TilePos tile) {
  Box box;
  site.forEachPlot(tile.box().grown(kFurthestLeaf), [&](const Plot& plot) {
    if (plot.treesChanged) box = box.joined(plot.at.box().grown(kFurthestLeaf).clippedTo(tile.box()));
  });
  if (!box.empty()) LeafFall(site, box).run();
}
}  // namespace seam::dress
