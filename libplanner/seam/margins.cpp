#include "libplanner/seam/margins.h"

#include "libplanner/field/curves.h"

namespace seam {
namespace {
/// Calls visit(Slot, bool within, float width) for each column, where `within` is whether it lies inside a
/// line that wanders between `least` and `most` blocks from the sources. With only space(Slot) blocks beyond
/// a column, the line draws in so as to stay short of their end, but no nearer than `floor`. `width` is from
/// the sources to that end.
template <class Space, class Visit>
void compareWithLine(const Draft& draft, const Mask& sources, const Noise& wander, int floor, int least,
                     int most, Space space, Visit visit) {
  const Grid<Nearest> nearest = findNearest(sources, most, draft.workers);
  draft.forEachTile([&](Tile tile) {
    const bool inReach = std::ranges::any_of(nearest.tile(tile.number), &Nearest::found);
    const TileFloats shares = inReach ? wander.tile(tile.at) : TileFloats{};
    tile.forEachColumn([&](Slot slot, Column) {
      const float width = nearest[slot].distance() + space(slot);
      if (!inReach) return visit(slot, false, width);
      const float line =
          std::max(real(floor), mix(std::min(real(least), width / 3), std::min(real(most), width - 4),
                                    (shares[slot % kTileArea] + 1) / 2));
      visit(slot, real(nearest[slot].squared()) <= line * line, width);
    });
  });
}

bool anyOf(const Mask& mask) {
  std::uint8_t any = 0;
  for (const std::uint8_t value : mask.values()) any |= value;
  return any != 0;
}

bool built(Marks marks) { return marks.has(Mark::Built) || marks.has(Mark::Structure); }
}  // namespace

void wearMargin(Draft& draft) {
  Plan& plan = draft.plan;
  const Box& area = draft.land.area;
  const Mask wearable = draft.maskWhere(
      [&](Slot slot) { return (plan.keep[slot] == Keep::Base) & draft.marks[slot].has(Mark::Wearable); });
  if (!anyOf(wearable)) return;
  const Mask anchors = draft.maskWhere([&](Slot slot) {
    return plan.keep[slot] == Keep::Base && (wearable[slot] == 0 || built(draft.marks[slot]));
  });
  if (!anyOf(anchors)) return;
  constexpr int kWidest = 24;
  const Mask beyond = draft.maskWhere([&](Slot slot) { return plan.keep[slot] == Keep::Free; });
  const Grid<Nearest> outside = findNearest(beyond, kWidest + 4, draft.workers);
  const auto space = [&](Slot slot) { return outside[slot].distance(); };
  compareWithLine(draft, anchors, draft.noise("wear", 56, 2), 0, 6, kWidest, space,
                  [&](Slot slot, bool within, float width) {
                    // If a sliver wore away, the lip would take its place and end on the very chunk line.
                    if (within || width <= real(draft.config.lipWidth + 2) || wearable[slot] == 0 ||
                        !(area.empty() || area.contains(draft.layout->column(slot))))
                      return;
                    plan.keep[slot] = Keep::Free;
                    plan.traits[slot].set(Trait::Worn);
                  });
}

void growProtection(Draft& draft, std::span<const Box> buried) {
  constexpr std::int64_t kTicksAMinute = 20 * 60;
  Grid<Keep>& keep = draft.plan.keep;
  Mask things =
      draft.maskWhere([&](Slot slot) { return keep[slot] == Keep::Protected && built(draft.marks[slot]); });
  const auto add = [&](const Box& box) {
    forEachColumn(box.clippedTo(draft.land.bounds), [&](Column c) {
      if (keep[c] == Keep::Free) things[c] = 1;
    });
  };
  std::ranges::for_each(buried, add);
  for (const ChunkFacts& chunk : draft.land.chunks) {
    if (draft.config.protectLivedIn && chunk.inhabitedTicks > draft.config.livedInMinutes * kTicksAMinute) {
      add(chunk.at.box());
    }
  }
  if (!anyOf(things)) return;
  constexpr int kLeast = 3;
  constexpr int kMost = 12;
  for (const bool side : {false, true}) {
    const Mask own =
        draft.maskWhere([&](Slot slot) { return (things[slot] != 0) & (inMargin(draft, slot) == side); });
    if (!anyOf(own)) continue;
    // Near the base or a margin's edge the line draws in, which leaves ground that can move to close the
    // step.
    const Mask across = draft.maskWhere(
        [&](Slot slot) { return (inMargin(draft, slot) != side) | (keep[slot] == Keep::Base); });
    const Grid<Nearest> edge = findNearest(across, 2 * kMost, draft.workers);
    const auto space = [&](Slot slot) { return edge[slot].distance() - 6; };
    compareWithLine(draft, own, draft.noise("protection", 36), kLeast, kLeast, kMost, space,
                    [&](Slot slot, bool within, float) {
                      if (within && keep[slot] == Keep::Free && inMargin(draft, slot) == side)
                        keep[slot] = Keep::Protected;
                    });
  }
}
}  // namespace seam
