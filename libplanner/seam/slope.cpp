#include "libplanner/seam/slope.h"

#include <optional>

#include "libplanner/field/curves.h"
#include "libplanner/field/membrane.h"

namespace seam {
namespace {
constexpr int kOffsetStep = 4;
constexpr int kLimitStep = 8;

/// How far `from` would have to move to meet `to`, less the step that natural land may have.
float wallBetween(int from, int to) {
  constexpr int kNaturalStep = 1;
  return real(to - from - std::clamp(to - from, -kNaturalStep, kNaturalStep));
}

/// The mean of value(Slot) over those of a column's neighbours for which it has one.
template <class Value>
std::optional<float> meanBeside(const TileLayout& layout, Slot slot, Value value) {
  float sum = 0;
  float count = 0;
  for (const Slot beside : layout.neighbours(slot)) {
    if (const std::optional<float> found = value(beside)) {
      sum += *found;
      ++count;
    }
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

/// Where the slope meets the ring, and what it must come to there.
struct Rim {
  std::vector<Pin> offsets;
  std::vector<Pin> grounds;
  std::vector<Pin> surfaces;
};

Rim findRim(const Draft& draft, const Edge& edge, const Grid<Height>& land) {
  const Plan& plan = draft.plan;
  const auto onSlope = [&](Slot slot) {
    return draft.changeable[slot] != 0 && plan.zone[slot] == Zone::None;
  };
  Rim rim;
  const auto add = [&](Slot slot, float offset, Height ground, Height water) {
    const Column at = draft.layout->column(slot);
    rim.offsets.push_back({at, offset});
    rim.grounds.push_back({at, real(ground)});
    rim.surfaces.push_back({at, real(std::max(ground, water))});
  };
  for (const Slot slot : draft.slotsBeside(
           plan.zone, [](Zone here, Zone beside) { return (here != Zone::None) & (beside == Zone::None); })) {
    if (std::ranges::none_of(draft.layout->neighbours(slot), onSlope)) continue;
    add(slot, real(plan.ground[slot] - land[slot]), plan.ground[slot], plan.water[slot]);
  }
  for (const EdgeColumn& column : edge.columns()) {
    const std::optional<float> wall = meanBeside(*draft.layout, column.slot, [&](Slot beside) {
      // Water that goes on outside is met at its floor; other water must be held at its surface.
      const Height meet =
          plan.water[beside] == column.water ? column.local : std::max(column.local, column.water);
      return onSlope(beside) ? std::optional(wallBetween(land[beside], meet)) : std::nullopt;
    });
    if (wall) add(column.slot, *wall, column.local, column.water);
  }
  return rim;
}

struct SlopeFields {
  TileFloats land, offset, ground, surface, spurs;
};

void blendColumn(Draft& draft, Slot slot, float out, const SlopeFields& fields) {
  const std::size_t i = slot % kTileArea;
  const float land = fields.land[i];
  const float offset = fields.offset[i];
  const float reach = 6 + 1.25F * real(draft.config.slopeRun) * std::abs(offset);
  const float gone = std::max(out - 1, 0.F);
  const float share = std::max(gone / reach, gone / (gone + draft.room[slot] - 0.99F));
  if (share >= 1) return;
  // Spurs and gullies, which fade out at both ends of the slope.
  const float bent = share + 0.75F * fields.spurs[i] * share * (1 - share);
  const float fading = mix(1 - bent, 1 - ease(bent), 0.6F) * clamp01(draft.room[slot] / 2 - 0.25F);

  // A hollow is not dug below the ring, nor a hill piled far above it.
  const float relief = share / 2;  // what is left of a hill that the offset would level
  const Height water = draft.plan.water[slot];
  const bool higherWater = real(water) > fields.surface[i] + 1.5F;
  const float lowest =
      std::min(land, mix(water == kNoHeight ? fields.surface[i] : fields.ground[i], land, relief));
  float highest = std::max(land, fields.ground[i] + 0.5F + out / 3);
  if (draft.config.lagoonWidth > 0 && draft.offshore[slot] > 0) {
    highest = std::min(highest, std::max(land, real(water - 1 + Draft::kOpenSea - draft.offshore[slot])));
  }
  const float ground = std::clamp(land + offset * fading, lowest, highest);
  if (higherWater && offset * fading <= -1 && draft.offshore[slot] <= Draft::kOpenSea)
    draft.plan.water[slot] = kNoHeight;
  draft.setGround(slot, toHeight(ground));
}

/// Where the offset and the land's own slope add up to a cliff that was not there, slides earth down it.
void slumpNewCliffs(Draft& draft, const Grid<Height>& land) {
  constexpr int kRounds = 24;
  constexpr int kTallestStep = 2;
  Plan& plan = draft.plan;
  const auto loose = [&](Slot slot) {
    return plan.zone[slot] == Zone::Outer && !draft.wet(slot) && draft.room[slot] > 3;
  };
  const auto newCliff = [&](Slot high, Slot low) {
    const int step = plan.ground[high] - plan.ground[low];
    return step > kTallestStep && step > std::abs(land[high] - land[low]) + 1 && loose(high) && loose(low);
  };
  const auto towers = [](Height here, Height beside) { return here - beside > kTallestStep; };
  std::vector<Slot> unsettled = draft.slotsBeside(plan.ground, towers, [&](Slot slot) {
    return std::ranges::any_of(draft.layout->neighbours(slot),
                               [&](Slot beside) { return newCliff(slot, beside); });
  });
  for (int round = 0; round < kRounds && !unsettled.empty(); ++round) {
    std::vector<Slot> moved;
    for (const Slot slot : unsettled) {
      for (const Slot beside : draft.layout->neighbours(slot)) {
        const auto [low, high] =
            std::ranges::minmax({slot, beside}, {}, [&](Slot at) { return plan.ground[at]; });
        if (!newCliff(high, low)) continue;
        --plan.ground[high];
        ++plan.ground[low];
        moved.insert(moved.end(), {high, low});
      }
    }
    std::ranges::sort(moved);
    unsettled.assign(moved.begin(), std::unique(moved.begin(), moved.end()));
  }
}
}  // namespace

TileFloats unroundedGround(const Grid<Height>& grid, TilePos at) {
  using Patch = Window<Height, 2>;
  const Patch ground(grid, at);
  std::array<int, std::size_t{Patch::kSide} * kTileSide> rows;
  for (std::size_t z = 0; z < Patch::kSide; ++z) {
    const Height* row = &ground.values()[z * Patch::kSide];
    for (std::size_t x = 0; x < kTileSide; ++x) {
      rows[z * kTileSide + x] = row[x] + 2 * (row[x + 1] + row[x + 2] + row[x + 3]) + row[x + 4];
    }
  }
  TileFloats smooth;
  const Grid<Height>::ConstTile whole = grid.tileAt(at);
  for (std::size_t i = 0; i < kTileArea; ++i) {
    const auto row = [&](std::size_t z) { return rows[i + z * kTileSide]; };
    const float mean = real(row(0) + 2 * (row(1) + row(2) + row(3)) + row(4)) / 64;
    smooth[i] = std::min(std::max(mean, real(whole[i]) - 0.45F), real(whole[i]) + 0.45F);
  }
  return smooth;
}

Grid<Nearest> findRing(const Draft& draft) {
  const Plan& plan = draft.plan;
  const Mask ring = draft.maskWhere(
      [&](Slot slot) { return (plan.zone[slot] != Zone::None) | (plan.keep[slot] == Keep::Base); });
  return findNearest(ring, draft.config.bandWidth, draft.workers);
}

void blendOuterSlope(Draft& draft, const Edge& edge, const Grid<Nearest>& ring, const Grid<Height>& land) {
  const Rim rim = findRim(draft, edge, land);
  std::array<std::optional<Membrane>, 3> membranes;
  draft.workers.parallelFor(membranes.size(), [&](std::size_t i) {
    const std::array pins{&rim.offsets, &rim.grounds, &rim.surfaces};
    membranes[i].emplace(draft.layout, *pins[i], i == 0 ? kOffsetStep : kLimitStep);
  });
  const Noise spurs = draft.noise("spurs", 64, 2);
  draft.forEachTile([&](Tile tile) {
    if (std::ranges::max(draft.changeable.tile(tile.number)) == 0) return;
    SlopeFields fields;
    fields.land = unroundedGround(land, tile.at);
    fields.spurs = spurs.tile(tile.at);
    membranes[0]->sampleTaut(tile.at, fields.offset);
    membranes[1]->sampleTaut(tile.at, fields.ground);
    membranes[2]->sampleTaut(tile.at, fields.surface);
    tile.forEachColumn([&](Slot slot, Column) {
      if (draft.changeable[slot] == 0 || draft.plan.zone[slot] != Zone::None) return;
      draft.plan.zone[slot] = Zone::Outer;
      blendColumn(draft, slot, ring[slot].distance(), fields);
    });
  });
  slumpNewCliffs(draft, land);
}
}  // namespace seam
