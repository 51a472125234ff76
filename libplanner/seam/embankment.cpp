#include "libplanner/seam/embankment.h"

#include <queue>

#include "libplanner/field/curves.h"

namespace seam {
namespace {
struct Crest {
  float height;
  Slot slot;
  int steps = 0;        // from the bank
  float thickness = 0;  // of what was heaped there
  friend auto operator<=>(const Crest&, const Crest&) = default;
};

/// Calls heap(ground, Crest) for each column round `from` that it would raise.
template <class Heap>
void forEachHeap(const Draft& draft, const Crest& from, Heap heap) {
  constexpr int kFullSteps = 12;
  const float crest = from.height;
  constexpr float kSteepestBeforeKept = 2;
  const Plan& plan = draft.plan;
  const Column centre = draft.layout->column(from.slot);
  forEachColumn(around(centre, 1), [&](Column c) {
    const Slot slot = draft.layout->slot(c);
    const bool scree = plan.zone[slot] == Zone::Lagoon && !draft.newWater(slot) && draft.wet(slot);
    if ((plan.zone[slot] != Zone::Outer && !scree) || real(plan.ground[slot]) >= crest - 1) return;
    const float most = real(draft.groundBefore[slot]) + kSteepestBeforeKept * (draft.room[slot] - 1);
    const float run = c.x == centre.x || c.z == centre.z ? 1.F : 1.41F;
    float wanted = std::min(crest - run, most);
    // On ground that falls faster than it does, an embankment would grow into a pyramid.
    if (from.steps >= kFullSteps && !draft.wet(slot) && plan.ground[slot] > draft.groundBefore[slot])
      wanted = std::min(wanted, real(plan.ground[slot]) + from.thickness - run / 2);
    // Under water, a bank may stand two deep like the lagoon's own shores.
    const Height ground =
        toHeight(draft.wet(slot) && wanted < real(plan.water[slot]) + 0.5F ? wanted - 2 : wanted);
    if (ground > plan.ground[slot]) {
      const float height = std::min(wanted, real(ground) + 0.49F);
      heap(ground, Crest{height, slot, from.steps + 1, height - real(plan.ground[slot])});
    }
  });
}
}  // namespace

std::vector<Slot> embank(Draft& draft, std::span<const Slot> banks) {
  const Grid<Height>& ground = draft.plan.ground;
  // Most banks raise nothing, which every thread can help to find.
  std::vector<std::uint8_t> raises(banks.size());
  draft.workers.parallelForInBatches(banks.size(), [&](std::size_t i) {
    forEachHeap(draft, {real(ground[banks[i]]), banks[i]}, [&](Height, const Crest&) { raises[i] = 1; });
  });
  std::priority_queue<Crest> crests;
  for (std::size_t i = 0; i < banks.size(); ++i) {
    if (raises[i] != 0) crests.push({real(ground[banks[i]]), banks[i]});
  }
  std::vector<Slot> raised;
  while (!crests.empty()) {
    const Crest from = crests.top();
    crests.pop();
    forEachHeap(draft, from, [&](Height heaped, const Crest& crest) {
      draft.raiseBank(crest.slot, heaped);
      raised.push_back(crest.slot);
      crests.push(crest);
    });
  }
  return raised;
}
}  // namespace seam
