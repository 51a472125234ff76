#include "libplanner/seam/band.h"

#include "libplanner/field/curves.h"
#include "libplanner/seam/band_tiles.h"

namespace seam {
namespace {
/// A protected thing this far past the band can still reach into it with its margin.
constexpr int kPastTheBand = 14;

/// A survey does not record the world's floor, so it is taken from the game's version, or from lower ground.
int lowestGround(const Draft& draft) {
  constexpr int kFirstDeepVersion = 2825;  // 1.18 took the floor from 0 to -64
  const std::vector<ChunkFacts>& chunks = draft.land.chunks;
  const bool shallow = !chunks.empty() && std::ranges::all_of(chunks, [](const ChunkFacts& chunk) {
    return chunk.dataVersion < kFirstDeepVersion;
  });
  Height lowest = kHighestY;
  const std::vector<Height> byTile =
      collect<Height>(*draft.layout, draft.workers, [&](Tile tile, std::vector<Height>& found) {
        Height inTile = kHighestY;
        for (const Height ground : draft.groundBefore.tile(tile.number))
          inTile = std::min(inTile, ground == kNoHeight ? Height{kHighestY} : ground);
        found.push_back(inTile);
      });
  for (const Height least : byTile) lowest = std::min(lowest, least);
  constexpr int kDeepFloor = -64;
  const int floor = shallow && lowest >= 0 ? 0 : lowest >= kDeepFloor ? kDeepFloor : lowest & ~15;
  return floor + 1;
}

template <class T>
Grid<T> copyOnto(const Draft& draft, const Grid<T>& from) {
  Grid<T> grid = Grid<T>::unset(draft.layout, from.outside());
  draft.forEachTile(
      [&](Tile tile) { std::ranges::copy(from.tileAt(tile.at), grid.tile(tile.number).begin()); });
  return grid;
}

Mask findChangeable(const Draft& draft) {
  const int band = draft.config.bandWidth;
  const Box area = draft.land.area.empty() ? draft.land.bounds : draft.land.area;
  Mask changeable = draft.maskWhere([&](Slot slot) {
    return (draft.plan.keep[slot] == Keep::Free) & (draft.base[slot].squared() <= band * band);
  });
  draft.forEachTile([&](Tile tile) {
    const Window<Keep, 1> surveyed(draft.land.keep, tile.at);
    const Box box = tile.at.box();
    if (box.clippedTo(area) == box && std::ranges::count(surveyed.values(), Keep::NotGenerated) == 0) return;
    tile.forEachColumn([&](Slot slot, Column c) {
      if (changeable[slot] == 0) return;
      bool enclosed = area.contains(c);
      forEachColumn(around(c, 1), [&](Column near) { enclosed &= surveyed[near] != Keep::NotGenerated; });
      changeable[slot] = enclosed ? 1 : 0;
    });
  });
  return changeable;
}
}  // namespace

Draft startDraft(const Land& land, const Config& config, const Workers& workers) {
  const std::vector<Box> outline = findOutline(land, workers);
  Draft draft{land, config, workers, tilesNear(outline, land, config.bandWidth + kPastTheBand)};
  draft.groundBefore = copyOnto(draft, land.ground);
  draft.waterBefore = copyOnto(draft, land.water);
  draft.marks = copyOnto(draft, land.marks);
  draft.lowestGround = lowestGround(draft);

  Plan& plan = draft.plan;
  plan.keep = copyOnto(draft, land.keep);
  plan.ground = copyOnto(draft, land.ground);
  plan.water = copyOnto(draft, land.water);
  plan.zone = draft.filled(Zone::None);
  plan.traits = draft.filled(Traits{});
  plan.mantle = draft.filled(Mantle::Own);
  plan.bandShortfall = bandShortfall(outline, land, config.bandWidth);
  return draft;
}

void measureBand(Draft& draft) {
  const Workers& workers = draft.workers;
  const Grid<Keep>& keep = draft.plan.keep;
  const int reach = draft.config.bandWidth + kPastTheBand;
  const auto distances = [&](const Grid<Nearest>& nearest) {
    return makeGrid(draft.layout, real(reach), workers,
                    [&](Slot slot) { return std::min(nearest[slot].distance(), real(reach)); });
  };

  draft.base =
      findNearest(draft.maskWhere([&](Slot slot) { return keep[slot] == Keep::Base; }), reach, workers);
  draft.plan.distance = distances(draft.base);
  draft.changeable = findChangeable(draft);

  const Mask fixed =
      draft.maskWhere([&](Slot slot) { return (draft.changeable[slot] == 0) & (keep[slot] != Keep::Base); });
  draft.room = distances(findNearest(fixed, reach, workers));

  const Mask ashore =
      draft.maskWhere([&](Slot slot) { return draft.waterBefore[slot] != draft.land.seaSurface; });
  const Grid<Nearest> shore = findNearest(ashore, Draft::kFarOffshore, workers);
  draft.offshore = draft.maskWhere([&](Slot slot) {
    return static_cast<std::uint8_t>(std::min(shore[slot].distance() + 0.99F, real(Draft::kFarOffshore)));
  });
}
}  // namespace seam
