#include "libplanner/seam/zones.h"

#include "libplanner/field/curves.h"
#include "libplanner/field/membrane.h"
#include "libplanner/seam/ring_profile.h"
#include "libplanner/seam/warp.h"

namespace seam {
namespace {
constexpr int kFieldStep = 8;

template <class Value>
Membrane spreadFromEdge(const Draft& draft, const Edge& edge, Value value) {
  std::vector<Pin> pins;
  pins.reserve(edge.columns().size());
  for (const EdgeColumn& column : edge.columns()) pins.push_back({column.at, value(column)});
  return {draft.layout, pins, kFieldStep};
}

/// The mean of value(Slot) over the generated land round each node.
template <class Value>
std::vector<float> localMean(const Draft& draft, const Lattice& lattice, Value value) {
  std::vector<float> sums(lattice.size());
  std::vector<float> counts(lattice.size());
  for (Lattice::Node node = 0; node < lattice.size(); ++node) {
    for (const Column step : {Column{-2, -2}, Column{2, -2}, Column{-2, 2}, Column{2, 2}}) {
      const Slot slot = draft.layout->slot(lattice.middle(node) + step);
      if (draft.plan.keep[slot] == Keep::NotGenerated || draft.plan.keep[slot] == Keep::Base) continue;
      sums[node] += value(slot);
      ++counts[node];
    }
  }
  for (int pass = 0; pass < 3; ++pass) {
    const std::vector<float> oldSums = sums;
    const std::vector<float> oldCounts = counts;
    for (Lattice::Node node = 0; node < lattice.size(); ++node) {
      for (const Lattice::Node beside : lattice.neighbours(node)) {
        sums[node] += oldSums[beside];
        counts[node] += oldCounts[beside];
      }
    }
  }
  for (std::size_t node = 0; node < sums.size(); ++node) sums[node] /= std::max(counts[node], 1.F);
  return sums;
}

/// The nearest column on the upper side of a change of level.
Grid<Nearest> findDams(const Draft& draft) {
  const Grid<Height>& level = draft.plan.level;
  const Mask crests = draft.maskWhere([&](Slot slot) {
    return level[slot] != kNoHeight && std::ranges::any_of(draft.layout->neighbours(slot), [&](Slot beside) {
             return level[beside] != kNoHeight && level[beside] < level[slot];
           });
  });
  return findNearest(crests, draft.config.bandWidth, draft.workers);
}

/// The slow fields that the ring's profile goes by.
class RingFields {
 public:
  RingFields(const Draft& draft, const Edge& edge)
      : lattice_(draft.layout, kFieldStep),
        edge_(spreadFromEdge(draft, edge, [](const EdgeColumn& column) { return column.smoothed; })),
        edgeDepth_(spreadFromEdge(
            draft, edge,
            [](const EdgeColumn& column) { return real(std::max(0, column.water - column.local)); })),
        land_(localMean(draft, lattice_, [&](Slot slot) { return real(draft.surface(slot)); })),
        sea_(localMean(draft, lattice_, [&](Slot slot) { return ease(3, 9, real(draft.offshore[slot])); })),
        wanders_{draft.noise("lagoon width", 90), draft.noise("terraces", 40), draft.noise("coves", 52, 2),
                 draft.noise("shore", 34, 2),     draft.noise("floor", 36, 2), draft.noise("channel", 60)} {}

  struct OverTile {
    TileFloats edge, edgeDepth, land, sea;
    std::array<TileFloats, 6> wanders;
  };

  void sampleEdge(TilePos at, TileFloats& out) const { edge_.sample(at, out); }
  void sampleRest(TilePos at, OverTile& out) const {
    edgeDepth_.sample(at, out.edgeDepth);
    lattice_.sample(land_, at, out.land);
    lattice_.sample(sea_, at, out.sea);
    for (std::size_t i = 0; i < wanders_.size(); ++i) out.wanders[i] = wanders_[i].tile(at);
  }

 private:
  Lattice lattice_;
  Membrane edge_;
  Membrane edgeDepth_;
  std::vector<float> land_;
  std::vector<float> sea_;
  std::array<Noise, 6> wanders_;
};

RingPlace describePlace(const Draft& draft, const Edge& edge, const RingFields::OverTile& fields, Nearest dam,
                        Slot slot, Column c) {
  const Plan& plan = draft.plan;
  const std::size_t i = slot % kTileArea;
  const auto& [width, terraces, coves, shore, floor, channel] = fields.wanders;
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
                  .wander = {width[i], terraces[i], coves[i], shore[i], floor[i], channel[i]}};
  constexpr int kLipInfluence = 7;
  if (place.distance <= real(draft.config.lipWidth + kLipInfluence)) {
    const EdgeColumn& nearest = edge[draft.layout->slot(draft.base[slot].from(c))];
    place.lip = real(std::max<int>(nearest.local, nearest.water + 1));
    place.inlet = nearest.water != kNoHeight && nearest.water == place.level;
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
  plan.edge = Grid<Height>::unset(draft.layout, kNoHeight);
  draft.forEachTile([&](Tile tile) {
    RingFields::OverTile here;
    fields.sampleEdge(tile.at, here.edge);
    std::ranges::transform(here.edge, plan.edge.tile(tile.number).begin(),
                           [](float y) { return toHeight(y); });
    if (std::ranges::min(plan.distance.tile(tile.number)) > reach) return;
    fields.sampleRest(tile.at, here);
    tile.forEachColumn([&](Slot slot, Column c) {
      if (draft.changeable[slot] == 0 || plan.distance[slot] > reach) return;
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
