#include "libplanner/dress/passes.h"
#include "libplanner/field/tiles.h"

namespace seam::dress {
namespace {
constexpr int kPaintedBelowGround = 12;

/// Where the paint starts in a cell; kNoHeight if it keeps its biome.
Height paintFrom(const Worksite& site, Plot& plot, CellPos cell) {
  const bool inSeam = plot[cell.origin()].traits.has(Trait::Biome);
  if (!inSeam && !site.job.paintBase) return kNoHeight;
  int lowest = kHighestY;
  bool base = false;
  bool kept = false;
  forEachColumn(cell.box(), [&](Column c) {
    lowest = std::min<int>(lowest, plot[c].ground);
    base = base || plot[c].keep == Keep::Base;
    kept = kept || (plot[c].keep != Keep::Base && !plot[c].free());
  });
  return inSeam || (base && !kept) ? static_cast<Height>(lowest - kPaintedBelowGround) : kNoHeight;
}

class Keeper {
 public:
  explicit Keeper(Worksite& site) : site_(site), dice_(site.dice("animals")) {}

  void stockWater(Plot& plot, Column c, const PlannedColumn& column) {
    constexpr int kDeep = 5;
    const int depth = column.water - column.ground;
    const int deepest = std::max(site_.config.lagoonDepth - 1, kDeep + 1);
    const Dice dice = dice_.at(c);
    const auto swims = [&](NewEntity::Kind kind, int y, int number) {
      if (site_.habits(at(c, y)).has(Habit::Still)) add(plot, kind, at(c, y), dice.with(number));
    };
    if (depth >= 2 && oneIn(500, dice)) {
      // A school shares a block, and spreads as soon as it swims.
      for (int fish = dice.with(1).between(2, 4); fish > 0; --fish)
        swims(NewEntity::Kind::TropicalFish, column.water - 1, fish);
    } else if (depth >= kDeep && oneIn(900, dice.with(5))) {
      swims(NewEntity::Kind::Axolotl, column.ground + 1, 6);
    } else if (depth >= deepest && oneIn(350, dice.with(7))) {
      swims(NewEntity::Kind::GlowSquid, column.ground + 2, 8);
    }
  }

  void stockShore(Plot& plot, Column c, const PlannedColumn& column) {
    if (column.wet() || column.zone == Zone::Outer || !oneIn(120, dice_.at(c))) return;
    const bool shore = std::ranges::any_of(kSides, [&](Column side) {
      const PlannedColumn& beside = site_.column(c + side);
      return beside.isPool() && column.ground - beside.water <= 2;
    });
    const BlockPos p = at(c, column.ground + 1);
    if (shore && site_.isAir(p) && site_.habits(p + kDown).has(Habit::Firm))
      add(plot, NewEntity::Kind::Frog, p, dice_.at(p));
  }

  void stockTree(const Tree& tree) {
    Plot* plot = site_.plotOf(tree.foot.column());
    if (!plot || tree.kind != Tree::Kind::Jungle || !oneIn(40, dice_.at(tree.foot))) return;
    BlockPos perch = tree.foot + BlockPos{0, tree.height, 0};
    if (!site_.habits(perch).has(Habit::Leaves)) return;
    while (site_.habits(perch).has(Habit::Leaves)) ++perch.y;
    if (site_.isAir(perch)) add(*plot, NewEntity::Kind::Parrot, perch, dice_.at(perch));
  }

 private:
  [[nodiscard]] bool oneIn(int places, Dice dice) const {
    return dice.chance(site_.config.wildlife / places);
  }
  static void add(Plot& plot, NewEntity::Kind kind, BlockPos p, Dice dice) {
    plot.edits->entities.push_back({kind, p, dice.with("variant").bits()});
  }

  Worksite& site_;
  Dice dice_;
};
}  // namespace

void paintBiome(Worksite& site, TilePos tile) {
  if (!site.config.seamBiome) return;
  site.forEachPlot(tile.box(), [&](Plot& plot) {
    BiomePaint& paint = plot.edits->biome;
    forEachSquare<CellPos>(plot.at.box(), [&](CellPos cell) {
      paint.from[BiomePaint::indexOf(cell.origin())] = paintFrom(site, plot, cell);
    });
    if (paint.from != BiomePaint::unpainted()) paint.name = site.job.biome(plot.dataVersion);
  });
}

void releaseAnimals(Worksite& site, TilePos tile, std::span<const Tree* const> trees) {
  Keeper keeper(site);
  site.forEachSeamColumn(tile, [&](Plot& plot, Column c, const PlannedColumn& column) {
    plot.edits->clearItems.set(withinSection(at(c, 0)));
    column.isPool() ? keeper.stockWater(plot, c, column) : keeper.stockShore(plot, c, column);
  });
  for (const Tree* tree : trees) keeper.stockTree(*tree);
}
}  // namespace seam::dress
