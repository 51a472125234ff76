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

/// Settles the ground and the water. Returns the nearest column of the ring.
Grid<Nearest> shapeLand(Draft& draft, std::span<const Box> buried, const StepDone& done) {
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
  return ring;
}

void coverLand(Draft& draft, Grid<Nearest> ring, const ForestKinds* forest) {
  mantleMargin(draft);
  spreadOverMargin(draft, ring);
  markBeltAndBiome(draft, ring);
  if (forest != nullptr)
    draft.plan.mix = spreadForestKinds(*forest, draft.layout, draft.dice("kinds"), draft.workers);
  replantForest(draft, ring);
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

/// The numbers of the features of that fate for which `reached` holds.
std::vector<std::size_t> featuresReached(const Draft& draft, Feature::Fate fate,
                                         bool (*reached)(const Feature&, const Landscape&)) {
  const auto& features = draft.land.features;
  std::vector<std::uint8_t> picked(features.size());
  draft.workers.parallelFor(features.size(), [&](std::size_t i) {
    picked[i] = features[i].fate == fate && reached(features[i], {draft.land, draft.plan});
  });
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < picked.size(); ++i) {
    if (picked[i] != 0) numbers.push_back(i);
  }
  return numbers;
}
}  // namespace

Plan planSeam(const Land& land, const Config& config, const Workers& workers, const StepDone& stepDone,
              const ForestKinds* forest) {
  const StepDone done = stepDone ? stepDone : [](std::string_view) {};
  // How deep the seam cuts is known only once it is shaped, so it is shaped again round what it would
  // reach. A protected box is not cut again, so this ends, mostly after one round or two.
  for (std::vector<Box> buried;;) {
    Draft draft = startDraft(land, config, workers);
    Grid<Nearest> ring = shapeLand(draft, buried, done);
    const std::vector<std::size_t> reached = featuresReached(draft, Feature::Fate::Buried, cutComesNear);
    for (const std::size_t i : reached) buried.push_back(land.features[i].box.footprint());
    if (!reached.empty()) continue;
    coverLand(draft, std::move(ring), forest);
    draft.plan.cleared = featuresReached(draft, Feature::Fate::Cleared, disturbs);
    done("belt");
    return std::move(draft.plan);
  }
}
}  // namespace seam
