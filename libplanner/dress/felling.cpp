#include "libplanner/dress/passes.h"
#include "libplanner/field/curves.h"
#include "libplanner/field/tiles.h"
#include "libplanner/structure/position_index.h"

namespace seam::dress {
namespace {
/// Wider than any tree; it keeps a swamp of tangled roots from counting as one.
constexpr int kWidestTree = 12;

class Feller {
 public:
  explicit Feller(Worksite& site) : site_(site) {}

  /// Fells the tree that has a log there, unless it has another in kept ground, or bears what must stay.
  void fellAt(BlockPos seed) {
    if (!isTimber(seed) || !isNew(seed)) return;
    const Box reach = around(seed.column(), kWidestTree);
    logs_ = {seed};
    bool spared = false;
    for (std::size_t next = 0; next < logs_.size(); ++next) {
      const BlockPos log = logs_[next];
      spared = spared || !site_.column(log.column()).free();
      forEachBlock({log - BlockPos{1, 1, 1}, log + BlockPos{1, 1, 1}}, [&](BlockPos p) {
        if (isTimber(p) && reach.contains(p.column()) && isNew(p)) logs_.push_back(p);
      });
    }
    if (spared || bearsABuild()) return;
    for (const BlockPos log : logs_) site_.set(log, remainsOfLog(log));
  }

 private:
  /// Whether a built block that stays stands on leaves that these logs may feed, or hangs from them.
  [[nodiscard]] bool bearsABuild() const {
    Box trunk;
    Stretch heights;
    for (const BlockPos log : logs_) {
      trunk = trunk.joined(log.column());
      heights.join({static_cast<Height>(log.y), static_cast<Height>(log.y)});
    }
    bool bears = false;
    forEachColumn(trunk.grown(kFurthestLeaf), [&](Column c) {
      const PlannedColumn& column = site_.column(c);
      if (column.free() && column.spared.empty()) return;
      const Stretch stays =
          column.free() ? column.spared : Stretch{toHeight(kLowestY), toHeight(site_.view.top(c))};
      const int highest = std::min<int>(stays.high, heights.high + kFurthestLeaf + 1);
      for (int y = std::max<int>(stays.low, heights.low); y <= highest; ++y)
        bears = bears || isPerched(at(c, y));
    });
    return bears;
  }

  [[nodiscard]] bool isPerched(BlockPos p) const {
    const auto was = [&](BlockPos pos) { return site_.habits(site_.before(pos)); };
    if (!was(p).has(Habit::Built)) return false;
    const BlockPos hold = p + (was(p + kDown).has(Habit::Air) ? kUp : kDown);
    return was(hold).has(Habit::Decays) && std::ranges::any_of(logs_, [&](BlockPos log) {
             return std::abs(log.x - hold.x) + std::abs(log.y - hold.y) + std::abs(log.z - hold.z) <=
                    kFurthestLeaf;
           });
  }

  [[nodiscard]] bool isTimber(BlockPos p) const { return site_.habits(site_.before(p)).has(Habit::Timber); }
  bool isNew(BlockPos p) {
    const std::size_t known = seen_.size();
    return seen_.add(p) == known;
  }
  [[nodiscard]] BlockId remainsOfLog(BlockPos p) const {
    const PlannedColumn& column = site_.column(p.column());
    return p.y > column.groundBefore && p.y <= column.waterBefore ? site_.water : BlockId::Air;
  }

  Worksite& site_;
  PositionIndex seen_;
  std::vector<BlockPos> logs_;
};

/// What takes a cleared block's place: the water or the earth that it lay in, or air.
BlockId whatSurrounds(const Worksite& site, const Plot& plot, BlockPos p) {
  int earth = 0;
  for (const BlockPos side : std::span(kFaces).first(4)) {
    const Habits beside = site.habits(p + side);
    if (beside.has(Habit::Still)) return site.water;
    earth += beside.has(Habit::Firm) && !beside.has(Habit::Built) ? 1 : 0;
  }
  return earth >= 3 ? (*plot.kit)[Role::Dirt] : BlockId::Air;
}
}  // namespace

void clearLittleThings(Worksite& site, TilePos tile) {
  const auto& [land, plan] = site.job.after;
  for (const std::size_t feature : plan.cleared) {
    const BlockBox& box = land.features[feature].box;
    forEachColumn(box.footprint().clippedTo(tile.box()), [&](Column c) {
      const Plot* plot = site.plotOf(c);
      for (BlockPos p = at(c, box.min.y); plot && p.y <= box.max.y; ++p.y) {
        if (site.habits(p).has(Habit::Built)) site.set(p, whatSurrounds(site, *plot, p));
      }
    });
  }
}

void fellTrees(Worksite& site, TilePos tile, std::span<const Ruin* const> ruins) {
  Feller feller(site);
  site.forEachSeamColumn(tile, [&](Plot& plot, Column c, const PlannedColumn& column) {
    if (!column.reshaped() && !column.traits.has(Trait::Felled)) return;
    const int highest = std::max({column.groundBefore + 1, column.waterBefore + 1, column.surface()});
    for (BlockPos p = at(c, std::min(column.ground, column.groundBefore) + 1); p.y <= highest; ++p.y) {
      if (site.habits(site.at(plot, p)).has(Habit::Timber)) feller.fellAt(p);
    }
  });
  for (const Ruin* ruin : ruins) {
    for (const BlockWrite& write : ruin->writes) {
      if (tile.box().contains(write.at.column())) feller.fellAt(write.at);
    }
  }
}
}  // namespace seam::dress
