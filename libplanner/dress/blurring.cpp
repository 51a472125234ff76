#include "libplanner/dress/passes.h"
#include "libplanner/noise/noise.h"
#include "libsurvey/word_list.h"

namespace seam::dress {
namespace {
/// Ground that can lie in place of any other of its kind.
bool isPlainTop(const Worksite& site, BlockId block) {
  static const WordList kTops(
      "grass_block podzol mycelium coarse_dirt sand red_sand gravel snow_block stone");
  return block != BlockId::None && kTops.has(withoutNamespace(site.blocks.name(block)));
}

/// Gives a column the top block that another had, and its snow. A tuft of grass goes, and anything larger
/// keeps the column as it is.
void takeTopOf(Worksite& site, Column to, Column from) {
  const BlockPos top = at(to, site.column(to).ground);
  const BlockPos source = at(from, site.column(from).groundBefore);
  const BlockId block = site.before(source);
  if (block == site.at(top) || !isPlainTop(site, block) || !isPlainTop(site, site.at(top))) return;
  const Habits above = site.habits(top + kUp);
  const bool tuft = above.hasAny(Habit::Stands, Habit::Snow) && site.isAir(top + kUp + kUp) &&
                    !above.hasAny(Habit::Built, Habit::Guarded, Habit::Timber);
  if (!(tuft || above.has(Habit::Air)) || !site.habits(top + kDown).has(Habit::Firm)) return;
  const BlockId cover = site.before(source + kUp);
  site.set(top, block);
  site.set(top + kUp, site.habits(cover).has(Habit::Snow) ? cover : BlockId::Air);
}
}  // namespace

void blurMarginEdge(Worksite& site, TilePos tile) {
  if (site.config.lagoonWidth > 0) return;  // the plan's mantle covers the edge
  constexpr float kDrift = kBlurReach - 2;
  bool nearMargin = false;
  forEachSquare<TilePos>(tile.box().grown(1), [&](TilePos near) {
    nearMargin = nearMargin || std::ranges::any_of(site.job.after.plan.traits.tileAt(near),
                                                   [](Traits traits) { return traits.has(Trait::Worn); });
  });
  if (!nearMargin) return;
  const TileFloats east = Noise(site.dice("blur east"), 28, 3, site.workers).tile(tile);
  const TileFloats south = Noise(site.dice("blur south"), 28, 3, site.workers).tile(tile);
  const Dice fray = site.dice("blur");

  site.forEachPlot(tile.box(), [&](Plot& plot) {
    forEachColumn(plot.at.box(), [&](Column c) {
      const PlannedColumn& here = plot[c];
      if (!here.free() || here.wet() || here.zone != Zone::Outer) return;
      const Slot i = TileLayout::withinTile(c);
      const Column from = c + Column{static_cast<int>(kDrift * east[i]) + fray.at(c).between(-1, 1),
                                     static_cast<int>(kDrift * south[i]) + fray.at(c).with(1).between(-1, 1)};
      const PlannedColumn& there = site.column(from);
      if (there.free() && there.waterBefore == kNoHeight &&
          there.traits.has(Trait::Worn) != here.traits.has(Trait::Worn))
        takeTopOf(site, c, from);
    });
  });
}
}  // namespace seam::dress
