#include "libplanner/seam/zones.h"

#include "libplanner/field/curves.h"
#include "libplanner/seam/ring_fields.h"
#include "libplanner/seam/ring_profile.h"
#include "libplanner/seam/warp.h"

namespace seam {
namespace {
/// The nearest column on the upper side of a change of level.
Grid<Nearest> findDams(const Draft& draft) {
  const Grid<Height>& level = draft.plan.level;
  Mask crests(draft.layout, 0);
  for (const Slot slot : draft.slotsBeside(
           level, [](Height here, Height beside) { return (beside != kNoHeight) & (beside < here); })) {
    crests[slot] = 1;
  }
  return findNearest(crests, draft.config.bandWidth, draft.workers);
}

RingPlace describePlace(const Draft& draft, const Edge& edge, const RingFields::OverTile& fields, Nearest dam,
                        Slot slot, Column c) {
  const Plan& plan = draft.plan;
  const std::size_t i = slot % kTileArea;

  RingPlace place{.distance = plan.distance[slot],
                  .warped = plan.warped[slot],
                  .room = draft.room[slot],
                  .lip = fields.edge[i],
                  .inlet = false,
                  .edge = fields.edge[i],
                  .edgeDepth = fields.edgeDepth[i],
                  .level = plan.level[slot],
                  .damAbove = dam.found() ? real(std::max(0, plan.level[dam.from(c)] - plan.level[slot])) : 0,
                  .toDam = dam.distance(),
                  .land = fields.land[i],
                  .seaShare = clamp01(1.5F * fields.sea[i]),
                  .offshore = real(draft.offshore[slot]),
                  .ground = plan.ground[slot],
                  .water = plan.water[slot],
                  .wander = {fields.width[i], fields.terraces[i], fields.coves[i], fields.shore[i],
                             fields.floor[i], fields.channel[i]}};
  constexpr int kLipInfluence = 7;
  if (place.distance <= real(draft.config.lipWidth + kLipInfluence)) {
    const EdgeColumn& nearest = edge[draft.layout->slot(draft.base[slot].from(c))];
    place.lip = real(std::max<int>(nearest.local, nearest.water + 1));
    place.inlet = nearest.water != kNoHeight &&
                  nearest.water == (draft.config.lagoonWidth == 0 ? place.water : place.level);
  }
  return place;
}
}  // namespace

Mask layOutRing(Draft& draft, const Edge& edge) {
  Plan& plan = draft.plan;
  const RingFields fields(draft, edge);
  const Grid<Nearest> dams = findDams(draft);
  const float reach = ringReach(draft.config);
  Mask fromShore(draft.layout, 0);
  plan.edge = draft.filled(kNoHeight);
  draft.forEachTile([&](Tile tile) {
    if (!touchesRing(draft, tile)) return;
    RingFields::OverTile here;
    fields.sample(tile.at, here);
    tile.forEachColumn([&](Slot slot, Column c) {
      if (plan.distance[slot] == 0 || plan.distance[slot] > reach) return;
      plan.edge[slot] = toHeight(here.edge[slot % kTileArea]);
      if (draft.changeable[slot] == 0) return;
      const RingColumn shaped =
          shapeRing(describePlace(draft, edge, here, dams[slot], slot, c), draft.config);
      if (shaped.zone == Zone::None) return;
      const int bedrock = std::min<int>(draft.lowestGround, plan.ground[slot]);
      const int belowWater = shaped.water == kNoHeight ? kHighestY : shaped.water - 1;
      plan.zone[slot] = shaped.zone;
      plan.water[slot] = shaped.water;
      draft.setGround(slot, toHeight(std::max(std::min<int>(toHeight(shaped.ground), belowWater), bedrock)));
      if (shaped.channel) plan.traits[slot].set(Trait::Channel);
      fromShore[slot] = static_cast<std::uint8_t>(std::clamp(shaped.fromShore, 0.F, 255.F));
    });
  });
  return fromShore;
}
}  // namespace seam
