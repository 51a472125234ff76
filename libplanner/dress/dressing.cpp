#include "libplanner/dress/dressing.h"

#include <set>

#include "libplanner/dress/passes.h"
#include "libplanner/field/tiles.h"

namespace seam {
namespace {
/// A felled tree's logs, the leaves that they fed, and the logs that may feed those instead.
constexpr int kHaloChunks = 3;
constexpr int kReachOfACut = 10;    // blocks in which things may lose their hold
constexpr int kReachOfACrown = 18;  // from a felled trunk to the logs that may feed its furthest leaves

bool endsMargin(const Landscape& after, Column c, Slot slot) {
  const auto outside = [&](Column side) {
    return after.keep(c + side) == Keep::Free && !after.plan.traits[c + side].has(Trait::Worn);
  };
  return after.plan.traits[slot].has(Trait::Worn) && std::ranges::any_of(kSides, outside);
}

/// The chunks that the plan changes, and those that the dressing may reach from them.
std::set<ChunkPos> chunksInReach(const Dressing& dressing) {
  const auto& [land, plan] = dressing.after;
  std::set<ChunkPos> chunks;
  const auto add = [&](const Box& box) {
    forEachSquare<ChunkPos>(box, [&](ChunkPos at) { chunks.insert(at); });
  };
  for (std::size_t number = 0; number < plan.layout().size(); ++number) {
    const TilePos tile = plan.layout().tiles()[number];
    const auto [ground, water] = std::pair(land.ground.tileAt(tile), land.water.tileAt(tile));
    forEachSquare<ChunkPos>(tile.box(), [&](ChunkPos chunk) {
      Box work;
      Box moved;
      Box felled;
      Box edge;
      forEachColumn(chunk.box(), [&](Column c) {
        const Slot i = TileLayout::withinTile(c);
        const auto slot = static_cast<Slot>(number * kTileArea) + i;
        const bool reshaped = plan.ground[slot] != ground[i] || plan.water[slot] != water[i];
        const bool painted = dressing.paintBase && plan.keep[slot] == Keep::Base;
        if (painted || dress::hasWork(plan.zone[slot], plan.traits[slot], plan.mantle[slot], reshaped))
          work = work.joined(c);
        if (dressing.config.lagoonWidth == 0 && endsMargin(dressing.after, c, slot)) edge = edge.joined(c);
        if (reshaped) moved = moved.joined(c);
        if (plan.traits[slot].has(Trait::Felled)) felled = felled.joined(c);
      });
      for (const auto& [box, reach] :
           {std::pair{work, 1}, {moved, kReachOfACut}, {felled, kReachOfACrown}, {edge, dress::kBlurReach}}) {
        if (!box.empty()) add(box.grown(reach));
      }
    });
  }
  for (const Tree& tree : plan.trees) add(around(tree.foot.column(), tree.radius + 2));
  for (const Ruin& ruin : dressing.ruins.placed) add(ruin.box.grown(ChunkPos::kSide));
  for (const std::size_t feature : plan.cleared) add(land.features[feature].box.footprint().grown(2));
  return chunks;
}

/// The side of the fewest equal parts of `length` that are at most `most` long.
int evenPart(int length, int most) {
  const int parts = (length + most - 1) / most;
  return (length + parts - 1) / parts;
}

/// Things of the plan, by the tiles that they touch.
template <class Thing>
class ByTile {
 public:
  void add(const Thing& thing, const Box& box) {
    forEachSquare<TilePos>(box, [&](TilePos tile) { things_[tile].push_back(&thing); });
  }
  [[nodiscard]] std::span<const Thing* const> operator[](TilePos tile) const {
    const auto found = things_.find(tile);
    return found == things_.end() ? std::span<const Thing* const>() : found->second;
  }

 private:
  std::map<TilePos, std::vector<const Thing*>> things_;
};
}  // namespace

std::vector<DressBatch> splitIntoBatches(const Dressing& dressing, int side) {
  const std::set<ChunkPos> chunks = chunksInReach(dressing);
  if (chunks.empty()) return {};
  Box extent;
  for (const ChunkPos at : chunks) extent = extent.joined(Column{at.x, at.z});
  const Column step{evenPart(extent.width(), side), evenPart(extent.depth(), side)};
  const auto cellOf = [&](int x, int z) {
    return Column{floorDiv(x - extent.x0, step.x), floorDiv(z - extent.z0, step.z)};
  };

  std::map<Column, DressBatch> byCell;
  for (const ChunkPos at : chunks) {
    Box& core = byCell[cellOf(at.x, at.z)].core;
    core = core.joined(at.box());
  }
  for (const ChunkPos at : chunks) {
    const Box cells = Box::spanning(cellOf(at.x - kHaloChunks, at.z - kHaloChunks),
                                    cellOf(at.x + kHaloChunks, at.z + kHaloChunks));
    forEachColumn(cells, [&](Column cell) {
      if (const auto found = byCell.find(cell); found != byCell.end()) found->second.chunks.push_back(at);
    });
  }
  std::vector<DressBatch> batches;
  batches.reserve(byCell.size());
  for (auto& [cell, batch] : byCell) batches.push_back(std::move(batch));
  return batches;
}

void dressBatch(const Dressing& dressing, const DressBatch& batch, EditSet& edits, const Workers& workers,
                const StepDone& stepDone) {
  dress::Worksite site(dressing, batch, edits, workers);
  const Box near = batch.core.grown(kHaloChunks * ChunkPos::kSide + dress::Worksite::kReach);
  ByTile<Tree> trees;
  ByTile<Ruin> ruins;
  for (const Tree& tree : dressing.after.plan.trees) {
    if (near.contains(tree.foot.column())) trees.add(tree, around(tree.foot.column(), 0));
  }
  for (const Ruin& ruin : dressing.ruins.placed) {
    if (!near.overlaps(ruin.box)) continue;
    Box work;
    for (const BlockWrite& write : ruin.writes) work = work.joined(write.at.column());
    ruins.add(ruin, work);
  }
  const auto run = [&](std::string_view step, const std::function<void(TilePos)>& pass) {
    site.forEachTile(pass);
    if (stepDone) stepDone(step);
  };

  run("felling", [&](TilePos tile) {
    dress::clearLittleThings(site, tile);
    dress::fellTrees(site, tile, ruins[tile]);
  });
  run("terrain", [&](TilePos tile) {
    dress::moveEarth(site, tile);
    dress::blurMarginEdge(site, tile);
    dress::bareFaces(site, tile);
  });
  run("falls and ruins", [&](TilePos tile) {
    dress::pourFalls(site, tile);
    dress::buildRuins(site, tile, ruins[tile]);
  });
  run("leaves", [&](TilePos tile) { dress::dropLeaves(site, tile); });
  run("clean-up", [&](TilePos tile) { dress::tidy(site, tile); });
  run("trees", [&](TilePos tile) { dress::plantTrees(site, trees[tile]); });
  run("plants and life", [&](TilePos tile) {
    dress::overgrow(site, tile);
    dress::dressWater(site, tile);
    dress::paintBiome(site, tile);
    dress::releaseAnimals(site, tile, trees[tile]);
  });
  for (const ChunkPos at : batch.chunks) {
    if (!batch.core.contains(at.origin())) edits.drop(at);
  }
}
}  // namespace seam
