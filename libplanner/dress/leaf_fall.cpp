// A leaf belongs to the logs that are nearest to it, by steps through leaves as the game counts them. It goes
// when the last of those has gone, so a felled tree goes whole, and its neighbours keep their crowns.
#include "libplanner/dress/passes.h"
#include "libplanner/structure/position_index.h"

namespace seam::dress {
namespace {
constexpr int kFurthestLeaf = 6;

class LeafFall {
 public:
  /// Decides for the leaves in `box`.
  LeafFall(Worksite& site, const Box& box) : site_(site), box_(box), reach_(box.grown(kFurthestLeaf)) {}

  void run() {
    site_.forEachPlot(reach_, [&](Plot& plot) { scan(plot); });
    for (std::size_t next = 0; next < reached_.size(); ++next) {
      const Reached leaf = reached_[next];
      if (leaf.distance < kFurthestLeaf) spreadFrom(leaf.at, leaf.distance + 1, leaf.fed);
    }
    for (const Reached& leaf : reached_) {
      if (!leaf.fed && box_.contains(leaf.at.column())) drop(leaf.at);
    }
    for (const BlockPos leaf : overWork_) {
      if (index_.find(leaf) == index_.size()) drop(leaf);
    }
  }

 private:
  struct Reached {
    BlockPos at;
    int distance;
    bool fed;  // it is still there, and so is a shortest way from it to a log
  };

  void scan(Plot& plot) {
    const Box part = plot.at.box().clippedTo(reach_);
    int top = kLowestY;
    forEachColumn(part, [&](Column c) { top = std::max(top, site_.view.top(c)); });
    for (int y = std::min(plot.lowestGround, top); y <= top; ++y) {
      const Plot::Section& section = site_.section(plot, y);
      forEachColumn(part, [&](Column c) {
        const std::size_t i = withinSection(at(c, y));
        const Habits block = site_.habits(section.before[i]);
        if (!block.hasAny(Habit::Log, Habit::Leaves)) return;
        if (block.has(Habit::Log)) return spreadFrom(at(c, y), 1, section.now[i] == section.before[i]);
        noteLeaf(plot, at(c, y));
      });
    }
  }

  void noteLeaf(Plot& plot, BlockPos p) {
    const PlannedColumn& column = plot[p.column()];
    if (box_.contains(p.column()) && column.free() && (column.reshaped() || column.traits.has(Trait::Felled)))
      overWork_.push_back(p);
    // Its log may stand in land that is not loaded.
    if (plot.at.box().grown(-1).contains(p.column())) return;
    for (const BlockPos side : std::span(kFaces).first(4)) {
      if (!site_.plotOf((p + side).column())) reach(p, 1, true);
    }
  }

  void spreadFrom(BlockPos from, int distance, bool fed) {
    for (const BlockPos face : kFaces) {
      const BlockPos p = from + face;
      if (site_.habits(site_.before(p)).has(Habit::Leaves) && reach_.contains(p.column()))
        reach(p, distance, fed);
    }
  }

  void reach(BlockPos p, int distance, bool fed) {
    const std::size_t number = index_.add(p);
    if (number == reached_.size()) reached_.push_back({p, distance, false});
    Reached& leaf = reached_[number];
    if (fed && !leaf.fed && leaf.distance == distance) leaf.fed = !site_.changed(p);
  }

  void drop(BlockPos p) {
    Plot& plot = *site_.plotOf(p.column());
    const PlannedColumn& column = plot[p.column()];
    const Habits leaf = site_.habits(site_.at(plot, p));
    const bool goes = leaf.has(Habit::Decays) || (column.free() && column.traits.has(Trait::Felled));
    if (goes && !site_.changed(p)) site_.overwrite(plot, p, site_.remainsOf(leaf));
  }

  Worksite& site_;
  Box box_;
  Box reach_;
  PositionIndex index_{1024};
  std::vector<Reached> reached_;  // by their numbers in the index, and so by distance
  std::vector<BlockPos> overWork_;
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
