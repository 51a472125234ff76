#include "libplanner/seam/belt.h"

#include "libplanner/field/curves.h"

namespace seam {
namespace {
constexpr float kLeastBeyondBelt = 16;
constexpr float kMostBeyondBelt = 36;

void markBelt(Draft& draft, Tile tile, const Grid<Nearest>& ring, const TileFloats& wander) {
  Plan& plan = draft.plan;
  tile.forEachColumn([&](Slot slot, Column) {
    const float reach = real(draft.config.seamBelt) * (0.85F + 0.15F * wander[slot % kTileArea]);
    const Zone zone = plan.zone[slot];
    const bool soil =
        zone == Zone::Outer || zone == Zone::Bank || zone == Zone::Islet || zone == Zone::Terrace;
    if (soil && !draft.wet(slot) && real(ring[slot].squared()) <= reach * reach)
      plan.traits[slot].set(Trait::Belt);
  });
}

/// Blocks from the edge of the one stretch to mend, with its corners rounded.
float depthInArea(const Box& area, Column c) {
  if (area.empty()) return real(kWorldReach);
  return softMin(real(std::min(c.x - area.x0, area.x1 - c.x)), real(std::min(c.z - area.z0, area.z1 - c.z)),
                 32);
}

void markBiome(Draft& draft, Tile tile, const Grid<Nearest>& ring, const TileFloats& wander) {
  forEachSquare<CellPos>(tile.at.box(), [&](CellPos cell) {
    const auto slotOf = [&](Column c) { return tile.firstSlot() + TileLayout::withinTile(c); };
    const Slot middle = slotOf(cell.origin() + Column{2, 2});
    const float beyond =
        mix(kLeastBeyondBelt, kMostBeyondBelt, clamp01(0.5F + 0.7F * wander[middle % kTileArea]));
    bool painted = ring[middle].distance() <= real(draft.config.seamBelt) + beyond &&
                   depthInArea(draft.land.area, cell.origin()) >= kMostBeyondBelt - beyond;
    if (painted) forEachColumn(cell.box(), [&](Column c) { painted &= draft.changeable[slotOf(c)] != 0; });
    if (painted) forEachColumn(cell.box(), [&](Column c) { draft.plan.traits[slotOf(c)].set(Trait::Biome); });
  });
}
}  // namespace

void spreadOverMargin(const Draft& draft, Grid<Nearest>& ring) {
  const auto wornOutside = [&](Slot slot) {
    return draft.plan.traits[slot].has(Trait::Worn) & (ring[slot].squared() > 0);
  };
  if (draft.slotsWhere(wornOutside).empty()) return;
  const Mask covered = draft.maskWhere(
      [&](Slot slot) { return draft.plan.traits[slot].has(Trait::Worn) | (ring[slot].squared() == 0); });
  ring = findNearest(covered, draft.config.bandWidth, draft.workers);
}

void markBeltAndBiome(Draft& draft, const Grid<Nearest>& ring) {
  const Config& config = draft.config;
  const Noise line = draft.noise("biome", 48, 2);
  draft.forEachTile([&](Tile tile) {
    const TileFloats wander = line.tile(tile.at);
    if (config.seamBelt > 0) markBelt(draft, tile, ring, wander);
    if (config.seamBiome) markBiome(draft, tile, ring, wander);
  });
}
}  // namespace seam
