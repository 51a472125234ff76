#include "libplanner/dress/passes.h"
#include "libplanner/field/tiles.h"

namespace seam::dress {
namespace {
/// Water over the edge, and falling from there to the pool.
void pourOver(Worksite& site, BlockPos edge, int pool) {
  site.set(edge, withProperty(site.blocks, site.water, "level", "1"));
  const BlockId falling = withProperty(site.blocks, site.water, "level", "8");
  for (BlockPos p = edge + kDown; p.y > pool; --p.y) site.set(p, falling);
  if (site.habits(at(edge.column(), pool)).has(Habit::Ice)) site.set(at(edge.column(), pool), site.water);
}

/// Rock that keeps a fall's channel from spilling sideways.
void raiseKerb(Worksite& site, const Kit& kit, BlockPos top, int ground) {
  for (BlockPos p = top; p.y > std::max(ground, top.y - 3); --p.y) site.set(p, kit.rockAt(p.y));
}
}  // namespace

void pourFalls(Worksite& site, TilePos tile) {
  site.forEachSeamColumn(tile, [&](Plot& plot, Column c, const PlannedColumn& lip) {
    if (!lip.traits.has(Trait::Fall) || !site.set(at(c, lip.ground), site.water)) return;
    site.set(at(c, lip.ground - 1), plot.kit->rockAt(lip.ground - 1));
    for (const Column side : kSides) {
      const PlannedColumn& beside = site.column(c + side);
      const int drop = lip.ground - beside.surface();
      if (drop <= 0 || !beside.free()) continue;
      if (beside.wet() && drop >= 2 && drop <= site.config.maxFallDrop) {
        pourOver(site, at(c + side, lip.ground), beside.water);
      } else if (!beside.traits.has(Trait::Fall)) {
        raiseKerb(site, *plot.kit, at(c + side, lip.ground), beside.ground);
      }
    }
  });
}

void buildRuins(Worksite& site, TilePos tile, std::span<const Ruin* const> ruins) {
  std::map<std::pair<const Kit*, BlockId>, BlockId> ours;
  std::vector<BlockPos> plants;
  for (const Ruin* ruin : ruins) {
    for (const BlockWrite& write : ruin->writes) {
      const Plot* plot = tile.box().contains(write.at.column()) ? site.plotOf(write.at.column()) : nullptr;
      if (!plot) continue;
      const auto [known, added] = ours.try_emplace({plot->kit, write.block});
      if (added) known->second = plot->kit->swapped(site.job.ruins.blocks->state(write.block));
      if (site.set(write.at, known->second) && site.habits(known->second).has(Habit::Rooted))
        plants.push_back(write.at);
    }
  }
  for (const BlockPos plant : plants) {
    if (!site.habits(plant + kDown).hasAny(Habit::Soil, Habit::Stands))
      site.set(plant + kDown, (*site.plotOf(plant.column())->kit)[Role::Grass]);
  }
}
}  // namespace seam::dress
