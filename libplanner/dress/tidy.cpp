// Nothing updates when a chunk loads, so whatever a change would set off in the game is settled here.
#include "libplanner/dress/hanging.h"
#include "libplanner/dress/passes.h"
#include "libplanner/field/tiles.h"

namespace seam::dress {
namespace {
constexpr int kTidyReach = Worksite::kReach - 4;
constexpr int kFalling = 8;

class Tidier {
 public:
  Tidier(Worksite& site, TilePos tile) : site_(site), tile_(tile.box()), reach_(tile_.grown(kTidyReach)) {}

  void run() {
    int lowest = kHighestY;
    site_.forEachPlot(tile_.grown(1),
                      [&](const Plot& plot) { lowest = std::min(lowest, plot.lowestGround); });
    site_.forEachPlot(tile_, [&](Plot& plot) { scan(plot); });
    settle();
    addRoundRemoved();
    constexpr int kBedding = 12;
    HangingGroups hanging(site_, reach_, lowest - kBedding);
    for (const BlockPos underside : undersides_) {
      for (const BlockPos p : hanging.groupOf(underside)) site_.set(p, BlockId::Air);
    }
  }

 private:
  void scan(Plot& plot) {
    bool near = false;
    site_.forEachPlot(plot.at.box().grown(1), [&](const Plot& other) { near = near || other.touched; });
    if (!near) return;
    // What was touched in each column and the eight round it.
    constexpr int kSide = ChunkPos::kSide;
    std::array<std::array<Stretch, kSide>, kSide + 2> rows;
    const Column origin = plot.at.origin();
    forEachColumn(plot.at.box().grown(1), [&](Column c) {
      const Stretch touched = (ChunkPos::of(c) == plot.at ? plot[c] : site_.column(c)).touched;
      const Column local = c - origin;
      for (int x = std::max(local.x - 1, 0); !touched.empty() && x <= std::min(local.x + 1, kSide - 1); ++x)
        rows[local.z + 1][x].join(touched);
    });
    forEachColumn(plot.at.box(), [&](Column c) {
      const auto [x, z] = c - origin;
      Stretch stretch = rows[z][x];
      stretch.join(rows[z + 1][x]);
      stretch.join(rows[z + 2][x]);
      if (!stretch.empty()) scanColumn(plot, c, stretch);
    });
  }

  void scanColumn(Plot& plot, Column c, Stretch stretch) {
    bool onAir = false;
    for (int y = stretch.low - 1; y <= stretch.high + 1; ++y) {
      const BlockPos p = at(c, y);
      const Habits block = site_.habits(site_.at(plot, p));
      const bool air = block.has(Habit::Air);
      const bool first = y < stretch.low;
      if (!air && (onAir || (first && (!block.has(Habit::Firm) || site_.isAir(p + kDown)))))
        undersides_.push_back(p);
      onAir = air;
      if (mayGiveWay(block)) {
        check(p, block);
      } else {
        y = site_.endOfRun(plot, p, stretch.high + 1);
      }
    }
  }

  void settle() {
    while (!suspects_.empty()) {
      const BlockPos p = suspects_.back();
      suspects_.pop_back();
      if (reach_.contains(p.column())) check(p, site_.habits(p));
    }
  }

  static bool mayGiveWay(Habits block) {
    using enum Habit;
    return block.hasAny(Stands, Hangs, Clings, Water, Lava, Loose);
  }

  void check(BlockPos p, Habits block) {
    using enum Habit;
    if (block.hasAny(Stands, Hangs, Clings) && !isHeld(p, block)) return remove(p, block);
    if (block.has(Still) || block.has(Lava)) return seal(p, block);
    if (block.has(Water) && !isFed(p, block)) return remove(p, block);
    if (block.has(Loose)) prop(p);
  }

  [[nodiscard]] bool anyChangeBeside(BlockPos p) const {
    return std::ranges::any_of(kFaces, [&](BlockPos face) { return site_.changed(p + face); });
  }

  [[nodiscard]] bool isHeld(BlockPos p, Habits block) const {
    if (block.has(Habit::Clings)) return clings(p, block) || !anyChangeBeside(p);
    if (site_.changed(p)) return !site_.isAir(p + (block.has(Habit::Stands) ? kDown : kUp));
    if (block.has(Habit::Hangs) && site_.changed(p + kUp)) return false;
    if (!block.has(Habit::Stands) || !site_.changed(p + kDown)) return true;
    const Habits below = site_.habits(p + kDown);
    const Habits was = site_.habits(site_.before(p + kDown));
    return block.has(Habit::Snow) ? below.has(Habit::Firm) && was.has(Habit::Firm)
                                  : below.has(Habit::Soil) && was.has(Habit::Soil);
  }

  [[nodiscard]] bool clings(BlockPos p, Habits block) const {
    const unsigned faces = block.faces() == 0 ? 63U : block.faces();
    const Habits above = site_.habits(p + kUp);
    const bool vine = block.has(Habit::Crown) && site_.blocks.name(site_.at(p)).ends_with("vine");
    if (vine && above.has(Habit::Clings) && (above.faces() == 0 || (above.faces() & faces) != 0)) return true;
    for (std::size_t face = 0; face < kFaces.size(); ++face) {
      if ((faces >> face & 1U) != 0 && site_.habits(p + kFaces[face]).hasAny(Habit::Firm, Habit::Leaves))
        return true;
    }
    return false;
  }

  /// Whether flowing water still has something to flow from.
  [[nodiscard]] bool isFed(BlockPos p, Habits flow) const {
    if (site_.habits(p + kUp).has(Habit::Water) || !anyChangeBeside(p)) return true;
    return flow.level() < kFalling && std::ranges::any_of(
                                          std::span(kFaces).first(4),
                                          [&](BlockPos side) {
                                            const Habits from = site_.habits(p + side);
                                            return from.has(Habit::Water) &&
                                                   (from.level() < flow.level() || from.level() >= kFalling);
                                          });
  }

  /// A kept column gives up only what lay on a felled tree or hung from it.
  void remove(BlockPos p, Habits block) {
    Plot& plot = *site_.plotOf(p.column());
    const auto wasTree = [&](BlockPos face) {
      return site_.changed(p + face) && site_.habits(site_.before(p + face)).hasAny(Habit::Crown, Habit::Log);
    };
    if (!plot[p.column()].free() && !(block.has(Habit::Crown) && std::ranges::any_of(kFaces, wasTree)))
      return;
    if (!site_.overwrite(plot, p, site_.remainsOf(block))) return;
    suspects_.push_back(p);
    for (const BlockPos face : kFaces) suspects_.push_back(p + face);
    removed_.push_back(p);
  }

  /// What touches a removed block may have hung from it. Those that went from one column are taken together.
  void addRoundRemoved() {
    // One number to compare: z, x and y from the corner of the reach.
    std::ranges::sort(removed_, {}, [corner = reach_.northWest()](BlockPos p) {
      return ((p.z - corner.z) * 256 + p.x - corner.x) * 8192 + p.y;
    });
    for (std::size_t next = 0; next < removed_.size();) {
      const BlockPos lowest = removed_[next];
      BlockPos highest = lowest;
      for (++next; next < removed_.size() && removed_[next] == highest + kUp; ++next) ++highest.y;
      forEachColumn(around(lowest.column(), 1).clippedTo(reach_), [&](Column c) {
        // A block is of one group with the one below it.
        bool onAir = true;
        for (int y = lowest.y - 1; y <= highest.y + 1; ++y) {
          const bool air = site_.isAir(at(c, y));
          if (onAir && !air) undersides_.push_back(at(c, y));
          onAir = air;
        }
      });
    }
  }

  bool petrify(BlockPos p) {
    const Plot* plot = site_.plotOf(p.column());
    if (!plot || !site_.set(p, plot->kit->rockAt(p.y))) return false;
    for (const BlockPos face : kFaces) suspects_.push_back(p + face);
    return true;
  }

  /// Closes each new opening beside or below a fluid. Where a cut has opened water in the ground, that water
  /// turns to rock, so that the wall stays flush.
  void seal(BlockPos p, Habits fluid) {
    const Habit own = fluid.has(Habit::Lava) ? Habit::Lava : Habit::Water;
#pragma GCC unroll 5
    for (std::size_t face = 0; face < 5; ++face) {
      const BlockPos gap = p + kFaces[face];
      if (site_.habits(gap).hasAny(Habit::Firm, Habit::Leaves, own)) continue;
      if (!site_.changed(p) && !site_.changed(gap)) continue;
      const bool underground = p.y < site_.column(p.column()).ground;
      const bool inTheOpen = gap.y > site_.column(gap.column()).ground;
      if (underground && inTheOpen && petrify(p)) return;
      if (!petrify(gap) && petrify(p)) return;
    }
  }

  void prop(BlockPos p) {
    if (site_.habits(p + kDown).has(Habit::Firm) || (!site_.changed(p) && !site_.changed(p + kDown))) return;
    const Kit& kit = *site_.plotOf(p.column())->kit;
    site_.set(p, site_.at(p) == kit[Role::Sand] ? kit[Role::Sandstone] : kit.rockAt(p.y));
    suspects_.push_back(p + kUp);
  }

  Worksite& site_;
  Box tile_;
  Box reach_;
  std::vector<BlockPos> suspects_;
  std::vector<BlockPos> removed_;
  std::vector<BlockPos> undersides_;  // blocks that may belong to a group that hangs in the air
};
}  // namespace

void tidy(Worksite& site, TilePos tile) { Tidier(site, tile).run(); }
}  // namespace seam::dress
