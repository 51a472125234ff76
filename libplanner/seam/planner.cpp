#include "libplanner/seam/planner.h"

#include "libplanner/biome/forest_kinds.h"
#include "libplanner/seam/band.h"
#include "libplanner/seam/belt.h"
#include "libplanner/seam/falls.h"
#include "libplanner/seam/forest.h"
#include "libplanner/seam/healing.h"
#include "libplanner/seam/holding.h"
#include "libplanner/seam/mantle.h"
#include "libplanner/seam/margins.h"
#include "libplanner/seam/outcrops.h"
#include "libplanner/seam/slope.h"
#include "libplanner/seam/warp.h"
#include "libplanner/seam/zones.h"

namespace seam {
namespace {
std::vector<Column> findHeldWalls(const Draft& draft, const Edge& edge) {
  constexpr int kTallStep = 6;
  const Plan& plan = draft.plan;
  const auto natural = [&](Slot slot) { return !draft.marks[slot].has(Mark::Built); };
  std::vector<Column> held;
  for (const EdgeColumn& column : edge.columns()) {
    const auto holds = [&](Slot beside) {
      return plan.keep[beside] == Keep::Protected && natural(beside) &&
             std::abs(plan.ground[beside] - plan.ground[column.slot]) >= kTallStep;
    };
    if (natural(column.slot) && std::ranges::any_of(draft.layout->neighbours(column.slot), holds))
      held.push_back(column.at);
  }
  return held;
}

Plan planAround(const Land& land, std::span<const Box> buried, const Config& config, const Workers& workers,
                const StepDone& stepDone, const ForestKinds* forest) {
  const auto done = [&](std::string_view step) {
    if (stepDone) stepDone(step);
  };
  Draft draft = startDraft(land, config, workers);
  wearMargin(draft);
  growProtection(draft, buried);
  done("margins");
  measureBand(draft);
  done("distance");
  const Edge edge(draft);
  settleWornMargin(draft);
  done("edge");
  warpRing(draft, Levels(draft, edge));
  done("levels");
  const Grid<Height> unshaped = draft.plan.ground;
  raiseIslets(draft, layOutRing(draft, edge));
  raiseButtresses(draft);
  done("zones");
  Grid<Nearest> ring = findRing(draft);
  blendOuterSlope(draft, edge, ring, unshaped);
  done("slope");
  holdWater(draft);
  done("holding");
  pourFalls(draft, edge);
  draft.plan.heldWalls = findHeldWalls(draft, edge);
  done("falls");
  mantleMargin(draft);
  spreadOverMargin(draft, ring);
  markBeltAndBiome(draft, ring);
  if (forest != nullptr)
    draft.plan.mix = spreadForestKinds(*forest, draft.layout, draft.dice("kinds"), workers);
  replantForest(draft, ring);
  done("belt");
  return std::move(draft.plan);
}

/// Whether test(Column) holds for any free column of the box.
template <class Test>
bool anyOver(const Box& box, const Landscape& after, Test test) {
  bool any = false;
  forEachColumn(box.clippedTo(after.land.bounds),
                [&](Column c) { any = any || (after.plan.keep[c] == Keep::Free && test(c)); });
  return any;
}

bool cutComesNear(const Feature& feature, const Landscape& after) {
  const int cover = feature.origin == Feature::Origin::Player ? 8 : 3;
  return anyOver(feature.box.footprint(), after, [&](Column c) {
    return after.ground(c) < after.land.ground[c] && after.ground(c) <= feature.box.max.y + cover;
  });
}

/// Whether a little thing is in the way of the earthworks, or may lose the wall or the tree that holds it.
/// The dressing leaves every other one alone.
bool disturbs(const Feature& feature, const Landscape& after) {
  const Box footprint = feature.box.footprint();
  if (!anyOver(footprint, after, [](Column) { return true; })) return false;
  return anyOver(footprint.grown(1), after, [&](Column c) {
    const Height before = after.land.ground[c];
    if (after.ground(c) != before || after.water(c) != after.land.water[c])
      return feature.box.max.y >= std::min(before, after.ground(c)) - kWorkedDepth;
    return feature.box.max.y > before && after.plan.traits[c].has(Trait::Felled);
  });
}
}  // namespace

Plan planSeam(const Land& land, const Config& config, const Workers& workers, const StepDone& stepDone,
              const ForestKinds* forest) {
  // How deep the seam cuts is known only once it is planned, so it is planned again round what it would
  // reach. A protected box is not cut again, so this ends; it seldom takes a second round.
  for (std::vector<Box> buried;;) {
    Plan plan = planAround(land, buried, config, workers, stepDone, forest);
    const Landscape after{land, plan};
    const std::size_t known = buried.size();
    std::vector<std::uint8_t> reached(land.features.size());
    workers.parallelFor(reached.size(), [&](std::size_t i) {
      const Feature& feature = land.features[i];
      reached[i] = feature.fate == Feature::Fate::Buried
                       ? cutComesNear(feature, after)
                       : feature.fate == Feature::Fate::Cleared && disturbs(feature, after);
    });
    for (std::size_t i = 0; i < reached.size(); ++i) {
      if (reached[i] == 0) continue;
      const Feature& feature = land.features[i];
      feature.fate == Feature::Fate::Buried ? buried.push_back(feature.box.footprint())
                                            : plan.cleared.push_back(i);
    }
    if (buried.size() == known) return plan;
  }
}
}  // namespace seam
