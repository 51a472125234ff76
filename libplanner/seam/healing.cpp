#include "libplanner/seam/healing.h"

#include "libplanner/field/curves.h"
#include "libplanner/field/membrane.h"
#include "libplanner/seam/margins.h"
#include "libplanner/seam/slope.h"

namespace seam {
namespace {
/// Two columns side by side, on the margin's outer edge.
struct Joint {
  Slot worn;
  Slot outside;
};

/// Those at which neither column is a build, whose top says nothing of the land.
std::vector<Joint> findJoints(const Draft& draft) {
  std::vector<Joint> joints;
  const auto wearEnds = [](Marks here, Marks beside) {
    return here.has(Mark::Wearable) & !beside.has(Mark::Wearable);
  };
  for (const Slot slot : draft.slotsBeside(draft.marks, wearEnds)) {
    if (!inMargin(draft, slot) || draft.marks[slot].has(Mark::Built)) continue;
    for (const Slot beside : draft.layout->neighbours(slot)) {
      const Keep keep = draft.plan.keep[beside];
      const bool land =
          keep == Keep::Free || (keep == Keep::Protected && !draft.marks[beside].has(Mark::Built));
      if (land && !inMargin(draft, beside)) joints.push_back({slot, beside});
    }
  }
  return joints;
}

/// How far each column may move without making a wall beside what must not change. Nothing beyond the
/// margin's edge, nor protected ground within it, holds the other side back: moving takes away the wall
/// there.
Grid<float> findLeeway(const Draft& draft) {
  constexpr int kReach = 96;
  constexpr float kSteepest = 1.5F;
  Grid<float> leeway = draft.filled(0.F);
  for (const bool side : {false, true}) {
    const Mask fixed = draft.maskWhere([&](Slot slot) {
      const Keep keep = draft.plan.keep[slot];
      return (draft.changeable[slot] == 0) & (keep != Keep::Base) &
             ((inMargin(draft, slot) == side) | (!side & (keep != Keep::Protected)));
    });
    const Grid<Nearest> nearest = findNearest(fixed, kReach, draft.workers);
    draft.forEachTile([&](Tile tile) {
      tile.forEachColumn([&](Slot slot, Column) {
        if (draft.changeable[slot] != 0 && inMargin(draft, slot) == side)
          leeway[slot] = kSteepest * (std::min(nearest[slot].distance(), real(kReach)) - 0.5F);
      });
    });
  }
  return leeway;
}

/// How far the worn column would have to rise for the land to run on across the joint.
float gapAt(const Draft& draft, Joint joint) {
  const Grid<Height>& ground = draft.plan.ground;
  const Column in = draft.layout->column(joint.worn);
  const Column out = draft.layout->column(joint.outside);
  const Height before = ground[in + in - out];
  const Height after = ground[out + out - in];
  const int slopes = before == kNoHeight || after == kNoHeight
                         ? 0
                         : ground[joint.worn] - before + after - ground[joint.outside];
  return real(ground[joint.outside] - ground[joint.worn]) - real(std::clamp(slopes, -2, 2)) / 2;
}

/// Dry land is not dug below the sea, which would take a dike to keep out.
float lowestAt(const Draft& draft, Slot slot) {
  if (draft.wet(slot)) return real(std::min<int>(draft.plan.ground[slot], draft.lowestGround));
  return real(std::min<int>(draft.plan.ground[slot], draft.land.seaSurface + 1));
}

/// Moves each column by its `shift`, as far as it may. That grid is used up.
void shiftGround(Draft& draft, const Grid<float>& leeway, Grid<float>& shift) {
  const auto shifted = [&](Tile tile) {
    return std::ranges::any_of(shift.tile(tile.number), [](float by) { return by != 0; });
  };
  constexpr float kUnmoved = kNoHeight;
  draft.forEachTile([&](Tile tile) {
    if (!shifted(tile)) {
      std::ranges::fill(shift.tile(tile.number), kUnmoved);
      return;
    }
    const TileFloats land = unroundedGround(draft.plan.ground, tile.at);
    tile.forEachColumn([&](Slot slot, Column) {
      const float by = std::clamp(shift[slot], -leeway[slot], leeway[slot]);
      shift[slot] = by == 0 ? kUnmoved : std::max(land[slot % kTileArea] + by, lowestAt(draft, slot));
    });
  });
  draft.forEachTile([&](Tile tile) {
    tile.forEachColumn([&](Slot slot, Column) {
      if (shift[slot] == kUnmoved) return;
      const Height ground = toHeight(shift[slot]);
      const bool perched = draft.plan.water[slot] > draft.land.seaSurface + 1;
      if (ground < draft.plan.ground[slot] && perched) draft.plan.water[slot] = kNoHeight;
      draft.setGround(slot, ground);
    });
  });
}

/// Beta's sea stands a block above later ones. In the margin it falls to meet them.
void lowerSea(Draft& draft, std::span<const Joint> joints) {
  Plan& plan = draft.plan;
  std::vector<Slot> front;
  const auto drain = [&](Slot from, Slot to) {
    if (!draft.wet(from) || !inMargin(draft, to) || draft.changeable[to] == 0) return;
    if (plan.water[to] != plan.water[from] + 1 || std::abs(plan.water[to] - draft.land.seaSurface) > 1)
      return;
    if (draft.newWater(to)) return;
    plan.water[to] = plan.water[from];
    draft.setGround(to, plan.ground[to]);
    front.push_back(to);
  };
  for (const Joint joint : joints) drain(joint.outside, joint.worn);
  while (!front.empty()) {
    const Slot from = front.back();
    front.pop_back();
    for (const Slot to : draft.layout->neighbours(from)) drain(from, to);
  }
}

/// Spreads the step over the margin as a smooth offset.
void liftMargin(Draft& draft, std::span<const Joint> joints, const Grid<float>& leeway) {
  constexpr int kLatticeStep = 4;
  constexpr float kNarrow = 24;
  std::vector<Pin> gaps;
  Mask edge(draft.layout, 0);
  for (const Joint joint : joints) {
    if (draft.changeable[joint.worn] == 0) continue;
    gaps.push_back({draft.layout->column(joint.worn), gapAt(draft, joint)});
    edge[joint.worn] = 1;
  }
  if (gaps.empty()) return;
  const Membrane offsets(draft.layout, gaps, kLatticeStep);
  const Grid<Nearest> fromEdge = findNearest(edge, draft.config.bandWidth, draft.workers);
  Grid<float> shift = draft.filled(0.F);
  draft.forEachTile([&](Tile tile) {
    if (std::ranges::none_of(draft.plan.traits.tile(tile.number),
                             [](Traits traits) { return traits.has(Trait::Worn); }))
      return;
    TileFloats offset;
    offsets.sampleTaut(tile.at, offset);
    tile.forEachColumn([&](Slot slot, Column) {
      if (!inMargin(draft, slot)) return;
      const float wanted = offset[slot % kTileArea];
      const float in = fromEdge[slot].distance();
      const float width = in + draft.plan.distance[slot];
      const float run = 10 + 1.25F * real(draft.config.slopeRun) * std::abs(wanted);
      shift[slot] = wanted * (1 - ease(in / run) * clamp01(width / kNarrow - 1));
    });
  });
  shiftGround(draft, leeway, shift);
}

/// Lets the shifts on the joints die away to either side, ring by ring and at a rate that wanders.
void spreadShifts(const Draft& draft, std::vector<Slot> ring, Grid<float>& shift) {
  enum : std::uint8_t { Unset, Next, Set };
  const TileLayout& layout = *draft.layout;
  const Noise wander = draft.noise("healing", 20, 2);
  Mask state(draft.layout, Unset);
  while (!ring.empty()) {
    for (const Slot slot : ring) state[slot] = Set;
    std::vector<Slot> next;
    std::vector<Column> columns;
    for (const Slot slot : ring) {
      for (const Slot to : layout.neighbours(slot)) {
        if (shift[slot] == 0 || state[to] != Unset || draft.changeable[to] == 0) continue;
        state[to] = Next;
        next.push_back(to);
        columns.push_back(layout.column(to));
      }
    }
    const std::vector<float> rates = wander.at(columns);
    for (std::size_t i = 0; i < next.size(); ++i) {
      float sum = 0;
      float count = 0;
      forEachColumn(around(columns[i], 1), [&](Column c) {
        if (state[c] != Set) return;
        sum += shift[c];
        ++count;
      });
      const float fall = 0.45F + 0.35F * rates[i];
      shift[next[i]] = sum / count - std::clamp(sum / count, -fall, fall);
    }
    ring = std::move(next);
  }
}

/// Where a ravine, a shore or protected ground kept the margin from meeting the land, both sides give way.
void closeJoints(Draft& draft, std::span<const Joint> joints, const Grid<float>& leeway) {
  const Plan& plan = draft.plan;
  Grid<float> shift = draft.filled(0.F);
  std::vector<Slot> ring;
  for (const Joint joint : joints) {
    ring.insert(ring.end(), {joint.worn, joint.outside});
    // Water that stands over dry ground on the other side gets a broad ridge, and so a shore that wanders.
    const int water = std::max(plan.water[joint.worn], plan.water[joint.outside]);
    if (std::min(draft.surface(joint.worn), draft.surface(joint.outside)) < water &&
        draft.wet(joint.worn) != draft.wet(joint.outside)) {
      constexpr int kFreeboard = 2;
      for (const Slot slot : {joint.worn, joint.outside})
        shift[slot] = real(water + kFreeboard - plan.ground[slot]);
      continue;
    }
    const float gap = gapAt(draft, joint);
    const auto [low, high] =
        gap > 0 ? std::pair(joint.worn, joint.outside) : std::pair(joint.outside, joint.worn);
    if (std::abs(gap) <= 1 || leeway[low] + leeway[high] == 0) continue;
    const float fair = std::abs(gap) * leeway[high] / (leeway[low] + leeway[high]);
    const float cut = std::min(fair, real(plan.ground[high]) - lowestAt(draft, high));
    shift[high] = -cut;
    shift[low] = std::abs(gap) - cut;
  }
  std::ranges::sort(ring);
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  spreadShifts(draft, std::move(ring), shift);
  shiftGround(draft, leeway, shift);
}
}  // namespace

void settleWornMargin(Draft& draft) {
  const std::vector<Joint> joints = findJoints(draft);
  if (joints.empty()) return;
  lowerSea(draft, joints);
  const Grid<float> leeway = findLeeway(draft);
  liftMargin(draft, joints, leeway);
  closeJoints(draft, joints, leeway);
}
}  // namespace seam
