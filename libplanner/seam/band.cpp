#include "libplanner/seam/band.h"

#include <map>
#include <set>

#include "libplanner/field/curves.h"

namespace seam {
namespace {
/// A protected thing this far past the band can still reach into it with its margin.
constexpr int kPastTheBand = 14;

/// For each tile on a base's outline, the box round its stretch of it. Margin that may wear away counts too.
std::vector<Box> findOutline(const Land& land, const Workers& workers) {
  return collect<Box>(land.layout(), workers, [&](Tile tile, std::vector<Box>& found) {
    const auto isBase = [](Keep keep) { return keep == Keep::Base; };
    if (std::ranges::count(land.keep.tile(tile.number), Keep::Base) == 0) return;
    const Window<Keep, 1> keep(land.keep, tile.at);
    Marks any;
    for (const Marks marks : land.marks.tile(tile.number)) any.bits |= marks.bits;
    if (!any.has(Mark::Wearable) && std::ranges::all_of(keep.values(), isBase)) return;
    Box stretch;
    tile.forEachColumn([&](Slot slot, Column c) {
      const auto baseTowards = [&](Column side) {
        return isBase(keep[c + side]) || isUnreadBase(land, c + side);
      };
      if (isBase(keep[c]) &&
          (land.marks[slot].has(Mark::Wearable) || !std::ranges::all_of(kSides, baseTowards))) {
        stretch = stretch.joined(c);
      }
    });
    if (!stretch.empty()) found.push_back(stretch);
  });
}

int squaredGap(const Box& a, const Box& b) {
  return squaredLength({std::max({0, a.x0 - b.x1, b.x0 - a.x1}), std::max({0, a.z0 - b.z1, b.z0 - a.z1})});
}

bool touchesBase(const Land& land, TilePos at) {
  bool touches = false;
  for (const Column side : kSides) {
    const Box edge = Box::spanning(at.box().northWest() + side, at.box().southEast() + side);
    forEachColumn(edge.clippedTo(TilePos{at.x + side.x, at.z + side.z}.box()),
                  [&](Column c) { touches |= land.keep[c] == Keep::Base; });
  }
  return touches;
}

/// The unread middle of a base is not land that the seam must taper before.
void dropUnreadBase(std::vector<TilePos>& tiles, const Land& land) {
  std::set<TilePos> unread;
  for (const TilePos at : tiles) {
    if (isUnreadBase(land, at.origin())) unread.insert(at);
  }
  std::vector<TilePos> front;
  std::ranges::copy_if(unread, std::back_inserter(front), [&](TilePos at) { return touchesBase(land, at); });
  std::set<TilePos> middle;
  while (!front.empty()) {
    const TilePos at = front.back();
    front.pop_back();
    if (!unread.contains(at) || !middle.insert(at).second) continue;
    for (const Column side : kSides) front.push_back({at.x + side.x, at.z + side.z});
  }
  std::erase_if(tiles, [&](TilePos at) { return middle.contains(at); });
}

SharedLayout tilesNear(std::span<const Box> outline, const Land& land, int reach) {
  constexpr int kWidestWear = 25;
  std::map<TilePos, int> gaps;
  for (const Box& stretch : outline) {
    forEachSquare<TilePos>(stretch.grown(std::max(reach, kWidestWear)).clippedTo(land.bounds),
                           [&](TilePos at) {
                             int& least = gaps.try_emplace(at, INT32_MAX).first->second;
                             least = std::min(least, squaredGap(stretch, at.box()));
                           });
  }
  const auto isBase = [](Keep keep) { return keep == Keep::Base; };
  std::vector<TilePos> tiles;
  for (const auto& [at, gap] : gaps) {
    if (gap <= kWidestWear * kWidestWear ||
        (gap <= reach * reach && !std::ranges::all_of(land.keep.tileAt(at), isBase)))
      tiles.push_back(at);
  }
  dropUnreadBase(tiles, land);
  return TileLayout::of(std::move(tiles));
}

int bandShortfall(std::span<const Box> outline, const Land& land, int band) {
  Box needed;
  for (const Box& stretch : outline) needed = needed.joined(stretch.grown(band));
  if (!land.area.empty()) needed = needed.clippedTo(land.area);
  if (needed.empty()) return 0;
  const Box& have = land.bounds;
  return std::max({0, have.x0 - needed.x0, have.z0 - needed.z0, needed.x1 - have.x1, needed.z1 - have.z1});
}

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
