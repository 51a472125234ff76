#include "libplanner/seam/band_tiles.h"

#include <map>
#include <set>

#include "libplanner/field/tiles.h"

namespace seam {
namespace {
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
}  // namespace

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
}  // namespace seam
