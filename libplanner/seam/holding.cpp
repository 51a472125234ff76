#include "libplanner/seam/holding.h"

#include "libplanner/field/regions.h"
#include "libplanner/seam/embankment.h"
#include "libplanner/seam/margins.h"

namespace seam {
namespace {
constexpr int kStrip = 4;
constexpr std::size_t kSmallestPool = 16;

/// New water within kStrip of lower water.
std::vector<Slot> findStrips(const Draft& draft) {
  return collect<Slot>(*draft.layout, draft.workers, [&](Tile tile, std::vector<Slot>& found) {
    if (std::ranges::equal(draft.plan.water.tile(tile.number), draft.waterBefore.tile(tile.number))) return;
    const Window<Height, kStrip> water(draft.plan.water, tile.at);
    const Column origin = tile.at.origin();
    for (int z = 0; z < kTileSide; ++z) {
      // One less, wrapping, so that a dry column counts as the highest.
      std::array<Height, kTileSide> lowest;
      lowest.fill(std::numeric_limits<Height>::max());
      forEachColumn(around({0, 0}, kStrip), [&](Column step) {
        if (squaredLength(step) > kStrip * kStrip + 1) return;
        const Height* row = water.at(origin + step + Column{0, z});
        for (std::size_t x = 0; x < kTileSide; ++x)
          lowest[x] = std::min(lowest[x], static_cast<Height>(row[x] - 1));
      });
      for (Slot x = 0; x < kTileSide; ++x) {
        const Slot slot = tile.firstSlot() + static_cast<Slot>(z) * kTileSide + x;
        if (draft.newWater(slot) && lowest[x] + 1 < draft.plan.water[slot]) found.push_back(slot);
      }
    }
  });
}

/// New water, less most of that which fills a row as long as the smallest pool.
std::vector<Slot> findNarrowWater(const Draft& draft) {
  return collect<Slot>(*draft.layout, draft.workers, [&](Tile tile, std::vector<Slot>& found) {
    for (Slot first = tile.firstSlot(); first < tile.firstSlot() + kTileArea; first += kSmallestPool) {
      const Height* row = &draft.plan.water[first];
      if (std::equal(row + 1, row + kSmallestPool, row)) continue;
      for (Slot slot = first; slot < first + kSmallestPool; ++slot) {
        if (draft.newWater(slot)) found.push_back(slot);
      }
    }
  });
}

/// New water that is too small to be a pool, and joins none.
std::vector<Slot> findPuddles(const Draft& draft) {
  const Grid<Height>& water = draft.plan.water;
  const auto level = [&](Slot a, Slot b) { return water[a] == water[b]; };
  std::vector<Slot> puddles;
  forEachRegion(*draft.layout, findNarrowWater(draft), level, [&](std::span<const Slot> pool) {
    const auto joinsMore = [&](Slot slot) {
      return std::ranges::any_of(draft.layout->neighbours(slot), [&](Slot beside) {
        return level(slot, beside) && !std::ranges::contains(pool, beside);
      });
    };
    if (pool.size() < kSmallestPool && std::ranges::none_of(pool, joinsMore)) {
      puddles.append_range(pool);
    }
  });
  return puddles;
}

/// Two worlds may meet there, so a spill is not the land's own.
bool meetAtMargin(const Draft& draft, Slot a, Slot b) {
  return draft.changeable[a] != 0 && draft.changeable[b] != 0 && inMargin(draft, a) != inMargin(draft, b);
}

/// Whether the water of column `from` would not be held by its neighbour `to`.
bool leaks(const Draft& draft, Slot from, Slot to) {
  const Plan& plan = draft.plan;
  if (!draft.wet(from) || plan.water[to] >= plan.water[from] || plan.ground[to] == kNoHeight) return false;
  if (!draft.changed(from) && !draft.changed(to) && !meetAtMargin(draft, from, to)) return false;
  const int rim = draft.newWater(from) && plan.keep[to] == Keep::Free ? 1 : 0;
  return draft.wet(to) || plan.ground[to] < plan.water[from] + rim;
}

/// Stops one leak, and returns the column that it changed.
Slot stopLeak(Draft& draft, Slot from, Slot to) {
  // The higher water gives way to lower water; low ground is raised. What must not change leaves it to the
  // other.
  const bool givesWay = draft.changeable[to] == 0 || (draft.wet(to) && draft.changeable[from] != 0);
  const Slot raised = givesWay ? from : to;
  draft.raiseBank(raised, draft.plan.water[from] + 1);
  return raised;
}

/// Stops every leak at the `suspects` and any that this causes. Returns the columns that it raised.
std::vector<Slot> stopLeaks(Draft& draft, std::vector<Slot> suspects) {
  const std::size_t given = suspects.size();
  for (std::size_t next = 0; next < suspects.size(); ++next) {
    const Slot slot = suspects[next];
    for (const Slot beside : draft.layout->neighbours(slot)) {
      if (leaks(draft, slot, beside)) suspects.push_back(stopLeak(draft, slot, beside));
      if (leaks(draft, beside, slot)) suspects.push_back(stopLeak(draft, beside, slot));
    }
  }
  suspects.erase(suspects.begin(), suspects.begin() + static_cast<std::ptrdiff_t>(given));
  return suspects;
}

std::vector<Slot> findLeaks(const Draft& draft) {
  return draft.slotsBeside(draft.plan.water, std::greater<Height>(), [&](Slot slot) {
    return std::ranges::any_of(draft.layout->neighbours(slot),
                               [&](Slot beside) { return leaks(draft, slot, beside); });
  });
}

/// Natural falls and streams do not hold by our rule, and need not if we leave them as they are.
void spareNaturalSpills(Draft& draft, std::span<const Slot> leaking) {
  for (const Slot slot : leaking) {
    const auto spillsAsBefore = [&](Slot beside) {
      return leaks(draft, slot, beside) && !draft.changed(beside) && !meetAtMargin(draft, slot, beside);
    };
    if (!draft.newWater(slot) && std::ranges::any_of(draft.layout->neighbours(slot), spillsAsBefore)) {
      draft.plan.ground[slot] = draft.groundBefore[slot];
    }
  }
}
}  // namespace

void holdWater(Draft& draft) {
  const Plan& plan = draft.plan;
  const auto dry = [&](std::span<const Slot> slots) {
    for (const Slot slot : slots) draft.raiseBank(slot, plan.water[slot] + 1);
  };
  dry(findStrips(draft));
  dry(findPuddles(draft));

  std::vector<Slot> leaking = findLeaks(draft);
  spareNaturalSpills(draft, leaking);
  std::vector<Slot> banks = stopLeaks(draft, std::move(leaking));
  const std::vector<Slot> laidOut = draft.slotsBeside(
      plan.zone, [](Zone here, Zone beside) { return (here == Zone::Bank) & (beside == Zone::Outer); });
  banks.append_range(laidOut);
  std::ignore = stopLeaks(draft, embank(draft, banks));
}
}  // namespace seam
