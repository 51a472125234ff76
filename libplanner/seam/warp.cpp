#include "libplanner/seam/warp.h"

#include "libplanner/field/curves.h"
#include "libplanner/seam/ring_profile.h"

namespace seam {
namespace {
/// A smooth displacement of every column.
struct Drift {
  Drift(const Draft& draft, Dice dice, float wavelength)
      : east(dice.with("east"), wavelength, 2, draft.workers),
        south(dice.with("south"), wavelength, 2, draft.workers) {}
  Noise east;
  Noise south;
};

float distanceAt(const Draft& draft, Column c, float east, float south) {
  const Column whole{roundDown(east), roundDown(south)};
  const auto at = [&](int x, int z) {
    const Slot slot = draft.layout->slot(c + whole + Column{x, z});
    return draft.layout->has(slot) ? draft.plan.distance[slot] : draft.plan.distance[c];
  };
  const float across = east - real(whole.x);
  return mix(mix(at(0, 0), at(1, 0), across), mix(at(0, 1), at(1, 1), across), south - real(whole.z));
}

/// What the warp adds to the distance changes slowly, so it is looked up on a lattice.
void warpDistance(Draft& draft, Tile tile, const Drift& drift) {
  constexpr int kStep = 4;
  Plan& plan = draft.plan;
  const float warp = real(draft.config.warp);
  const float lip = real(draft.config.lipWidth);
  const std::vector<Column> nodes = nodesAround(tile.at, kStep);
  const std::vector<float> east = drift.east.at(nodes);
  const std::vector<float> south = drift.south.at(nodes);
  std::vector<float> added(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!draft.layout->has(TilePos::of(nodes[i]))) continue;
    const float distance = plan.distance[nodes[i]];
    const float strength = warp * ease((distance - lip) / (2 * warp + 1));
    added[i] = distanceAt(draft, nodes[i], strength * east[i], strength * south[i]) - distance;
  }
  TileFloats everywhere;
  interpolateTile(added, kStep, everywhere);
  std::ranges::transform(
      plan.distance.tile(tile.number), everywhere, plan.warped.tile(tile.number).begin(),
      [lip](float distance, float more) { return distance + more * clamp01(distance - lip); });
}

void warpLevels(Draft& draft, Tile tile, const Drift& drift, const Levels& levels) {
  Plan& plan = draft.plan;
  const Config& config = draft.config;
  const float reach = ringReach(config);
  const TileFloats east = drift.east.tile(tile.at);
  const TileFloats south = drift.south.tile(tile.at);
  tile.forEachColumn([&](Slot slot, Column c) {
    const float distance = plan.distance[slot];
    if (distance == 0 || distance > reach) return;
    const float strength =
        std::clamp(0.8F * (distance - real(config.lipWidth)), 0.F, 1.6F * real(config.warp));
    const std::size_t i = slot % kTileArea;
    const Column moved =
        c + Column{roundDown(0.5F + strength * east[i]), roundDown(0.5F + strength * south[i])};
    const Nearest way = draft.base[moved];
    const bool inBand = way.squared() > 0 && way.squared() <= config.bandWidth * config.bandWidth;
    plan.level[slot] = levels.beside(inBand ? way.from(moved) : draft.base[slot].from(c));
  });
}
}  // namespace

float ringReach(const Config& config) {
  if (config.lagoonWidth == 0) return real(config.lipWidth + 1);
  return std::min(widestProfile(config) + real(config.warp), real(config.bandWidth));
}

void warpRing(Draft& draft, const Levels& levels) {
  Plan& plan = draft.plan;
  plan.warped = makeGrid(draft.layout, plan.distance.outside(), draft.workers,
                         [&](Slot slot) { return plan.distance[slot]; });
  plan.level = draft.filled(kNoHeight);
  if (draft.config.lagoonWidth == 0) return;

  const float wavelength =
      std::max(48.F, 9 * real(draft.config.warp));  // any shorter, and the warp folds over
  const Drift shores(draft, draft.dice("shores"), wavelength);
  const Drift dams(draft, draft.dice("dams"), 0.75F * wavelength);
  draft.forEachTile([&](Tile tile) {
    if (!touchesRing(draft, tile)) return;
    warpDistance(draft, tile, shores);
    warpLevels(draft, tile, dams, levels);
  });
}

bool touchesRing(const Draft& draft, Tile tile) {
  const float reach = ringReach(draft.config);
  return std::ranges::count_if(draft.plan.distance.tile(tile.number),
                               [reach](float distance) { return (distance > 0) & (distance <= reach); }) > 0;
}
}  // namespace seam
