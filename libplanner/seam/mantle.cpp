#include "libplanner/seam/mantle.h"

#include "libplanner/dress/surface.h"
#include "libplanner/field/curves.h"
#include "libplanner/field/membrane.h"

namespace seam {
namespace {
/// 1 where the land just outside the margin is cold, and 0 where it is not.
std::vector<Pin> findClimate(const Draft& draft, const SnowCover& snow) {
  const auto meetsWorn = [](Traits here, Traits beside) {
    return !here.has(Trait::Worn) & beside.has(Trait::Worn);
  };
  const auto outside = [&](Slot slot) {
    return draft.plan.keep[slot] == Keep::Free && !draft.marks[slot].has(Mark::Wearable);
  };
  std::vector<Pin> pins;
  for (const Slot slot : draft.slotsBeside(draft.plan.traits, meetsWorn, outside)) {
    const Column c = draft.layout->column(slot);
    pins.push_back({c, draft.marks[slot].has(Mark::Frozen) || snow[c] ? 1.F : 0.F});
  }
  return pins;
}

/// Ice may be all that holds its water back.
bool mayThaw(const Draft& draft, Slot slot) {
  return draft.marks[slot].has(Mark::Frozen) &&
         std::ranges::all_of(draft.layout->neighbours(slot),
                             [&](Slot beside) { return draft.surface(beside) >= draft.plan.water[slot]; });
}
}  // namespace

void mantleMargin(Draft& draft) {
  constexpr int kWidestStrip = 16;
  constexpr int kClimateStep = 8;
  Plan& plan = draft.plan;
  const SnowCover snow(draft.land);
  const std::vector<Pin> pins = draft.config.lagoonWidth > 0 ? findClimate(draft, snow) : std::vector<Pin>();
  if (pins.empty()) return;
  const Membrane climate(draft.layout, pins, kClimateStep);
  const Mask worn = draft.maskWhere([&](Slot slot) { return plan.traits[slot].has(Trait::Worn); });
  const Grid<Nearest> margin = findNearest(worn, kWidestStrip, draft.workers);
  const Noise wander = draft.noise("mantle", 30, 3);
  draft.forEachTile([&](Tile tile) {
    const TileFloats shares = wander.tile(tile.at);
    TileFloats coldness;
    climate.sample(tile.at, coldness);
    tile.forEachColumn([&](Slot slot, Column c) {
      const float share = shares[slot % kTileArea];
      if (draft.changeable[slot] == 0 ||
          margin[slot].distance() > kWidestStrip * clamp01(0.5F + 0.8F * share) ||
          draft.marks[slot].has(Mark::Lava))
        return;
      if (draft.wet(slot)) {
        plan.mantle[slot] = mayThaw(draft, slot) ? Mantle::Turf : Mantle::Own;
        return;
      }
      const bool snowy = snow[c];
      const bool cold = worn[slot] == 0 ? snowy : coldness[slot % kTileArea] + 0.4F * share > 0.5F;
      plan.mantle[slot] = !cold ? Mantle::Turf : snowy ? Mantle::Own : Mantle::Snow;
    });
  });
}
}  // namespace seam
