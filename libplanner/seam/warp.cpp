#include "libplanner/seam/warp.h"

#include "libplanner/field/curves.h"
#include "libplanner/seam/ring_profile.h"

namespace seam {
namespace {
float distanceAt(const Draft& draft, Column c, float east, float south) {
  const Column whole{roundDown(east), roundDown(south)};
  const auto at = [&](int x, int z) {
    const Slot slot = draft.layout->slot(c + whole + Column{x, z});
    return draft.layout->has(slot) ? draft.plan.distance[slot] : draft.plan.distance[c];
  };
  const float across = east - real(whole.x);
  return mix(mix(at(0, 0), at(1, 0), across), mix(at(0, 1), at(1, 1), across), south - real(whole.z));
}
}  // namespace

float ringReach(const Config& config) {
  if (config.lagoonWidth == 0) return real(config.lipWidth + 1);
  return std::min(widestProfile(config) + 1.5F * real(config.warp), real(config.bandWidth));
}

void warpRing(Draft& draft, const Levels& levels) {
  const Config& config = draft.config;
  Plan& plan = draft.plan;
  plan.warped = plan.distance;
  plan.level = {draft.layout, kNoHeight};
  if (config.lagoonWidth == 0) return;

  const float reach = ringReach(config);
  const float warp = real(config.warp);
  const float wavelength = std::max(48.F, 7 * warp);  // any shorter, and the warp folds over itself
  const Noise eastwards = draft.noise("warp east", wavelength, 2);
  const Noise southwards = draft.noise("warp south", wavelength, 2);
  draft.forEachTile([&](Tile tile) {
    if (std::ranges::min(plan.distance.tile(tile.number)) > reach) return;
    const TileFloats east = eastwards.tile(tile.at);
    const TileFloats south = southwards.tile(tile.at);
    tile.forEachColumn([&](Slot slot, Column c) {
      const float distance = plan.distance[slot];
      if (distance == 0 || distance > reach) return;
      const float strength = warp * ease((distance - real(config.lipWidth)) / (2.5F * warp + 1));
      const float x = strength * east[slot % kTileArea];
      const float z = strength * south[slot % kTileArea];
      plan.warped[slot] = distanceAt(draft, c, x, z);

      // The second look-up is the first, turned a quarter, so that dams wander apart from the shores.
      Column moved = c + Column{roundDown(0.5F - 1.3F * z), roundDown(0.5F + 1.3F * x)};
      if (plan.distance[moved] == 0 || plan.distance[moved] > real(config.bandWidth)) moved = c;
      plan.level[slot] = levels.beside(draft.base[moved].from(moved));
    });
  });
}
}  // namespace seam
