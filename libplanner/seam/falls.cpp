#include "libplanner/seam/falls.h"

#include <cmath>
#include <optional>

#include "libplanner/field/curves.h"
#include "libplanner/field/regions.h"

namespace seam {
namespace {
constexpr int kLeastDrop = 2;
constexpr std::size_t kNarrowestRun = 3;

/// A column of the lip that could pour.
struct Spout {
  Slot slot;
  Column at;
  Column root;  // the edge column behind it
  Column foot;  // the water below
  int drop;
  float liking;
};

std::optional<Spout> spoutAt(const Draft& draft, Slot slot) {
  const Plan& plan = draft.plan;
  const Column at = draft.layout->column(slot);
  const Column root = draft.base[slot].from(at);
  // The old land behind must hold the water.
  if (plan.ground[root] < plan.ground[slot] || plan.water[root] != kNoHeight) return std::nullopt;
  for (const Column side : kSides) {
    const Slot below = draft.layout->slot(at + side);
    const int drop = plan.ground[slot] - plan.water[below];
    const bool lands = plan.zone[below] == Zone::Lagoon ||
                       (plan.zone[below] == Zone::Terrace && draft.config.fallsOntoPools);
    if (lands && drop >= kLeastDrop && drop <= draft.config.maxFallDrop)
      return Spout{slot, at, root, at + side, drop, 0};
  }
  return std::nullopt;
}

/// Best first. Neighbours are liked alike, so that they are chosen in runs.
std::vector<Spout> findSpouts(const Draft& draft, std::span<const Slot> lip) {
  std::vector<Spout> spouts;
  std::vector<Column> roots;
  for (const Slot slot : lip) {
    if (const std::optional<Spout> spout = spoutAt(draft, slot)) {
      spouts.push_back(*spout);
      roots.push_back(spout->root);
    }
  }
  const std::vector<float> likings = draft.noise("falls", 22).at(roots);
  for (std::size_t i = 0; i < spouts.size(); ++i)
    spouts[i].liking = likings[i] + 0.04F * real(std::min(spouts[i].drop, 8));
  std::ranges::sort(spouts, std::greater(),
                    [](const Spout& spout) { return std::pair(spout.liking, spout.slot); });
  return spouts;
}

/// Sets the spout pouring, with the lip behind it that feeds it, and marks where it lands.
void pour(Draft& draft, const Spout& spout) {
  Plan& plan = draft.plan;
  plan.traits[spout.slot].set(Trait::Fall);
  plan.traits[spout.foot].set(Trait::Plunge);
  const Column behind = spout.at + (spout.at - spout.foot);
  if (plan.zone[behind] == Zone::Lip && plan.ground[behind] == plan.ground[spout.slot])
    plan.traits[behind].set(Trait::Fall);
}

void digPlungePool(Draft& draft, const Spout& spout) {
  constexpr int kRadius = 4;
  Plan& plan = draft.plan;
  const Height level = plan.water[spout.foot];
  const Column centre = spout.foot + (spout.foot - spout.at);
  const float deepest = real(std::min(4 + spout.drop / 2, draft.config.lagoonDepth));
  forEachColumn(around(centre, kRadius), [&](Column c) {
    const Slot slot = draft.layout->slot(c);
    const float inside = 1 - real(squaredLength(c - centre)) / real(kRadius * kRadius + 1);
    // Only new water, or water that is surrounded by its own level, is known to hold when it is changed.
    const bool holds =
        draft.layout->has(slot) &&
        (draft.changed(slot) || std::ranges::all_of(draft.layout->neighbours(slot), [&](Slot beside) {
           return plan.water[beside] == level;
         }));
    if (inside <= 0 || plan.water[slot] != level || draft.changeable[slot] == 0 || !holds) return;
    const Height floor = toHeight(std::max(real(level) - mix(2, deepest, inside), real(draft.lowestGround)));
    plan.ground[slot] = std::min(plan.ground[slot], floor);
    if (inside > 0.5F) plan.traits[slot].set(Trait::Plunge);
  });
}

/// The falls with plunge pools: the tallest spouts that are well apart. Their surroundings leave `spouts`.
void pourIntoPlungePools(Draft& draft, std::size_t count, std::vector<Spout>& spouts) {
  constexpr int kApart = 24;
  constexpr int kClearance = 5;
  std::vector<Spout> tallest = spouts;
  std::ranges::sort(tallest, std::greater(), [](const Spout& spout) {
    return std::pair(real(spout.drop) - 4 * spout.liking, spout.slot);
  });
  for (; count > 0 && !tallest.empty(); --count) {
    const Spout chosen = tallest.front();
    const auto within = [&](int blocks) {
      return [&chosen, blocks](const Spout& other) {
        return around(chosen.at, blocks).contains(other.at) &&
               squaredLength(other.at - chosen.at) <= blocks * blocks + 1;
      };
    };
    int width = 0;
    for (const Spout& spout : spouts) {
      if (!within(1)(spout)) continue;
      pour(draft, spout);
      ++width;
    }
    digPlungePool(draft, chosen);
    draft.plan.falls.push_back(
        {{chosen.at.x, draft.plan.ground[chosen.slot], chosen.at.z}, width, chosen.drop, true});
    std::erase_if(spouts, within(kClearance));
    std::erase_if(tallest, within(kApart));
  }
}

void pourRuns(Draft& draft, std::vector<Spout> spouts) {
  std::ranges::sort(spouts, {}, &Spout::slot);
  // Spouts on a slanting edge touch only at their corners, so the water below them joins them up.
  std::vector<Slot> slots;
  for (const Spout& spout : spouts) slots.insert(slots.end(), {spout.slot, draft.layout->slot(spout.foot)});
  forEachRegion(
      *draft.layout, slots, [](Slot, Slot) { return true; },
      [&](std::span<const Slot> region) {
        std::vector<Spout> run;
        for (const Slot slot : region) {
          const auto found = std::ranges::lower_bound(spouts, slot, {}, &Spout::slot);
          if (found != spouts.end() && found->slot == slot) run.push_back(*found);
        }
        if (run.size() < kNarrowestRun) return;
        for (const Spout& spout : run) pour(draft, spout);
        std::ranges::sort(run, {}, &Spout::at);
        const Spout& middle = run[run.size() / 2];
        draft.plan.falls.push_back({{middle.at.x, draft.plan.ground[middle.slot], middle.at.z},
                                    static_cast<int>(run.size()),
                                    middle.drop,
                                    false});
      });
}
}  // namespace

void pourFalls(Draft& draft, const Edge& edge) {
  const Config& config = draft.config;
  const std::vector<Slot> lip =
      draft.slotsWhere([&](Slot slot) { return draft.plan.zone[slot] == Zone::Lip; });
  std::vector<Spout> spouts = findSpouts(draft, lip);
  const auto share = [](double part, std::size_t whole) {
    return static_cast<std::size_t>(std::lround(part * static_cast<double>(whole)));
  };

  // Where the base faces land that is not generated, there is no seam.
  const auto length = std::ranges::count_if(edge.columns(), [&](const EdgeColumn& column) {
    return std::ranges::any_of(draft.layout->neighbours(column.slot), [&](Slot beside) {
      return draft.plan.keep[beside] == Keep::Free || draft.plan.keep[beside] == Keep::Protected;
    });
  });
  pourIntoPlungePools(draft, share(config.fallsPer100Blocks / 100, static_cast<std::size_t>(length)), spouts);

  const auto pouring = static_cast<std::size_t>(
      std::ranges::count_if(lip, [&](Slot slot) { return draft.plan.traits[slot].has(Trait::Fall); }));
  const auto rows = static_cast<std::size_t>(std::max(config.lipWidth, 1));
  const std::size_t wanted = (std::max(share(config.lipFalls, lip.size()), pouring) - pouring) / rows;
  // Even where little of the lip can pour, some of that stays dry, or it would be one sheet.
  spouts.resize(std::min(wanted, share(std::max(config.lipFalls, 0.6), spouts.size())));
  pourRuns(draft, std::move(spouts));
}
}  // namespace seam
