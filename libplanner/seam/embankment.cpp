#include "libplanner/seam/embankment.h"

#include <queue>

#include "libplanner/field/curves.h"

namespace seam {
namespace {
/// Calls heap(Slot, ground, crest) for each column round `from` that a crest of that height would raise.
template <class Heap>
void forEachHeap(const Draft& draft, Slot from, float crest, Heap heap) {
  constexpr float kSteepestBeforeKept = 2;
  const Plan& plan = draft.plan;
  const Column centre = draft.layout->column(from);
  forEachColumn(around(centre, 1), [&](Column c) {
    const Slot slot = draft.layout->slot(c);
    const bool scree = plan.zone[slot] == Zone::Lagoon && !draft.newWater(slot) && draft.wet(slot);
    if ((plan.zone[slot] != Zone::Outer && !scree) || real(plan.ground[slot]) >= crest - 1) return;
    const float most = real(draft.groundBefore[slot]) + kSteepestBeforeKept * (draft.room[slot] - 1);
    const float wanted = std::min(crest - (c.x == centre.x || c.z == centre.z ? 1.F : 1.41F), most);
    // Under water, a bank may stand two deep like the lagoon's own shores.
    const Height ground =
        toHeight(draft.wet(slot) && wanted < real(plan.water[slot]) + 0.5F ? wanted - 2 : wanted);
    if (ground > plan.ground[slot]) heap(slot, ground, std::min(wanted, real(ground) + 0.49F));
  });
}
}  // namespace

std::vector<Slot> embank(Draft& draft, std::span<const Slot> banks) {
  const Grid<Height>& ground = draft.plan.ground;
  // Most banks raise nothing, which every thread can help to find.
  std::vector<std::uint8_t> raises(banks.size());
  draft.workers.parallelForInBatches(banks.size(), [&](std::size_t i) {
    forEachHeap(draft, banks[i], real(ground[banks[i]]), [&](Slot, Height, float) { raises[i] = 1; });
  });
  std::priority_queue<std::pair<float, Slot>> crests;
  for (std::size_t i = 0; i < banks.size(); ++i) {
    if (raises[i] != 0) crests.emplace(real(ground[banks[i]]), banks[i]);
  }
  std::vector<Slot> raised;
  while (!crests.empty()) {
    const auto [height, from] = crests.top();
    crests.pop();
    forEachHeap(draft, from, height, [&](Slot slot, Height heaped, float crest) {
      draft.raiseBank(slot, heaped);
      raised.push_back(slot);
      crests.emplace(crest, slot);
    });
  }
  return raised;
}
}  // namespace seam
