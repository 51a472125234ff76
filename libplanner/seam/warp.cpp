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
  const float wavelength = std::max(48.F, 9 * warp);  // any shorter, and the warp folds over itself
  const Noise eastwards = draft.noise("warp east", wavelength, 2);
  const Noise southwards = draft.noise("warp south", wavelength, 2);
  const Noise damsEast = draft.noise("dams east", 0.75F * wavelength, 2);
  const Noise damsSouth = draft.noise("dams south", 0.75F * wavelength, 2);
  draft.forEachTile([&](Tile tile) {
    if (std::ranges::min(plan.distance.tile(tile.number)) > reach) return;
    const TileFloats east = eastwards.tile(tile.at);
    const TileFloats south = southwards.tile(tile.at);
    const TileFloats damEast = damsEast.tile(tile.at);
    const TileFloats damSouth = damsSouth.tile(tile.at);
    tile.forEachColumn([&](Slot slot, Column c) {
      const float distance = plan.distance[slot];
      if (distance == 0 || distance > reach) return;
      const float out = distance - real(config.lipWidth);
      const float strength = warp * ease(out / (2 * warp + 1));
      const float sideways = std::clamp(0.8F * out, 0.F, 1.6F * warp);
      const std::size_t i = slot % kTileArea;
      plan.warped[slot] = distanceAt(draft, c, strength * east[i], strength * south[i]);

      Column moved =
          c + Column{roundDown(0.5F + sideways * damEast[i]), roundDown(0.5F + sideways * damSouth[i])};
      if (plan.distance[moved] == 0 || plan.distance[moved] > real(config.bandWidth)) moved = c;
      plan.level[slot] = levels.beside(draft.base[moved].from(moved));
    });
  });
}
}  // namespace seam
