#include "libworld/survey/kept_land.h"

#include <fmt/core.h>

#include <bitset>
#include <map>
#include <set>

#include "libsurvey/box_set.h"
#include "libsurvey/error.h"

namespace seam {
namespace {
/// For each tile, a box round the part of it that matters.
using TileBoxes = std::map<TilePos, Box>;

void cover(TileBoxes& tiles, const Box& box) {
  constexpr std::size_t kMostTiles = 4 * TileLayout::kMaxTiles;
  constexpr auto kMostColumns = static_cast<std::int64_t>(kMostTiles * kTileArea);
  if (box.area() > kMostColumns || tiles.size() > kMostTiles) {
    throw InputError(
        {}, fmt::format("the kept land is too large: a survey holds at most {} columns", kMostColumns),
        "check the coordinates, or mend one stretch at a time with --area");
  }
  forEachSquare<TilePos>(box, [&](TilePos at) { tiles[at] = tiles[at].joined(box.clippedTo(at.box())); });
}

/// The tiles that the boxes cover whole, if there are too many to read them all.
std::set<TilePos> solidTiles(const std::vector<Box>& boxes) {
  constexpr std::size_t kMostReadWhole = 1024;
  std::map<TilePos, std::bitset<16>> chunks;
  for (const Box& box : boxes) {
    forEachSquare<TilePos>(box, [&](TilePos tile) {
      std::bitset<16>& covered = chunks[tile];
      forEachSquare<ChunkPos>(box.clippedTo(tile.box()), [&](ChunkPos at) {
        if (box.clippedTo(at.box()) == at.box())
          covered.set(static_cast<std::size_t>(at.z & 3) * 4 + static_cast<std::size_t>(at.x & 3));
      });
    });
  }
  std::set<TilePos> solid;
  for (const auto& [at, covered] : chunks) {
    if (covered.all()) solid.insert(solid.end(), at);
  }
  return solid.size() > kMostReadWhole ? solid : std::set<TilePos>();
}

/// Takes out the tiles that are connected to the first.
TileBoxes takeConnected(TileBoxes& tiles) {
  TileBoxes connected;
  std::vector<TilePos> front{connected.insert(tiles.extract(tiles.begin())).position->first};
  while (!front.empty()) {
    const TilePos from = front.back();
    front.pop_back();
    forEachSquare<TilePos>(from.box().grown(1), [&](TilePos at) {
      const auto found = tiles.find(at);
      if (found == tiles.end() || !found->second.overlaps(connected.at(from).grown(1))) return;
      connected.insert(tiles.extract(found));
      front.push_back(at);
    });
  }
  return connected;
}

GridPlan planGrid(const TileBoxes& tiles) {
  GridPlan grid;
  std::vector<TilePos> positions;
  for (const auto& [at, box] : tiles) {
    positions.push_back(at);
    grid.bounds = grid.bounds.joined(box);
  }
  grid.layout = TileLayout::of(std::move(positions));
  for (const auto& [at, box] : tiles)
    forEachSquare<ChunkPos>(box, [&](ChunkPos chunk) { grid.chunks.push_back(chunk); });
  std::ranges::stable_sort(grid.chunks, {}, [](ChunkPos at) { return RegionPos::of(at.origin()); });
  return grid;
}

/// Calls visit(Slot) for the boxes' columns in the land's bounds and layout.
template <class Visit>
void forEachSlot(const Land& land, const std::vector<Box>& boxes, Visit visit) {
  for (const Box& box : boxes) {
    const Box inBounds = box.clippedTo(land.bounds);
    forEachSquare<TilePos>(inBounds, [&](TilePos tile) {
      const auto first = static_cast<Slot>(land.layout().find(tile) * kTileArea);
      if (!land.layout().has(first)) return;
      forEachColumn(inBounds.clippedTo(tile.box()),
                    [&](Column c) { visit(first + TileLayout::withinTile(c)); });
    });
  }
}

void markRimWearable(Land& land, const KeptLand& kept) {
  const TileLayout& layout = land.layout();
  Grid<std::uint8_t> inside(land.ground.sharedLayout(), 0);
  forEachSlot(land, kept.named, [&](Slot slot) { inside[slot] = 1; });
  // Where the base faces land that is not generated, there is no seam to wear towards.
  const auto isOtherLand = [&](Slot slot) {
    return inside[slot] == 0 && land.keep[slot] != Keep::NotGenerated;
  };
  std::vector<Slot> rim;
  for (Slot slot = 0; layout.has(slot); ++slot) {
    if (inside[slot] != 0 && std::ranges::any_of(layout.neighbours(slot), isOtherLand)) rim.push_back(slot);
  }
  for (const Slot slot : rim) inside[slot] = 0;
  for (int step = 0; step < kWearableWidth; ++step) {
    std::vector<Slot> further;
    for (const Slot slot : rim) {
      if (land.keep[slot] == Keep::Base) land.marks[slot].set(Mark::Wearable);
      for (const Slot next : layout.neighbours(slot)) {
        if (std::exchange(inside[next], 0) != 0) further.push_back(next);
      }
    }
    rim = std::move(further);
  }
}
}  // namespace

std::vector<GridPlan> planGrids(const KeptLand& kept, int band, const Box& area, Middles middles) {
  const auto inReach = [&](const Box& box) { return area.empty() ? box : box.clippedTo(area.grown(band)); };
  TileBoxes base;
  for (const auto* boxes : {&kept.named, &kept.built, &kept.margin}) {
    for (const Box& box : *boxes) cover(base, inReach(box));
  }
  TileBoxes wanted;
  const std::set<TilePos> solid =
      middles == Middles::Skip && area.empty() ? solidTiles(kept.named) : std::set<TilePos>();
  std::vector<TilePos> middle;
  for (const auto& [at, box] : base) {
    bool inner = true;
    forEachSquare<TilePos>(at.box().grown(1), [&](TilePos near) { inner = inner && solid.contains(near); });
    inner ? middle.push_back(at) : cover(wanted, inReach(box.grown(band)));
  }
  for (const TilePos at : middle) wanted.erase(at);
  for (auto& [at, box] : wanted) {
    if (solid.contains(at)) box = at.box();
  }
  std::vector<GridPlan> grids;
  while (!wanted.empty()) grids.push_back(planGrid(takeConnected(wanted)));
  std::ranges::stable_sort(grids, {}, [](const GridPlan& grid) { return grid.bounds.z0; });
  return grids;
}

void markBase(Land& land, const KeptLand& kept, bool wear) {
  const auto keepWhole = [&](Slot slot) {
    if (land.keep[slot] != Keep::NotGenerated) land.keep[slot] = Keep::Base;
    land.marks[slot].clear(Mark::Wearable);
  };
  forEachSlot(land, kept.margin, [&](Slot slot) {
    keepWhole(slot);
    if (land.keep[slot] == Keep::Base) land.marks[slot].set(Mark::Wearable);
  });
  forEachSlot(land, kept.named, keepWhole);
  if (wear) markRimWearable(land, kept);
  forEachSlot(land, kept.built, keepWhole);
}

std::vector<Box> lastingPart(const KeptLand& kept, bool wear) {
  constexpr int kNearestLine = 6;
  std::vector<Box> lasting = interiorOf(kept.named, wear ? kWearableWidth : 0);
  for (const Box& build : interiorOf(kept.built)) lasting.push_back(build.grown(kNearestLine));
  return interiorOf(lasting);
}

bool spareLand(Land& land, const std::vector<Box>& boxes) {
  bool any = false;
  forEachSlot(land, boxes, [&](Slot slot) {
    if (land.keep[slot] != Keep::Free && !land.marks[slot].has(Mark::Wearable)) return;
    any = true;
    if (land.keep[slot] == Keep::Free) land.keep[slot] = Keep::Protected;
    land.marks[slot].clear(Mark::Wearable);
    land.marks[slot].set(Mark::Built);
  });
  return any;
}

void releaseLandmarks(Land& land, const std::vector<Box>& boxes) {
  forEachSlot(land, boxes, [&](Slot slot) {
    const Marks marks = land.marks[slot];
    if (marks.has(Mark::Wearable) && (marks.has(Mark::Built) || marks.has(Mark::Structure)))
      land.keep[slot] = Keep::Protected;
  });
}
}  // namespace seam
