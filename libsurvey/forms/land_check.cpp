#include "libsurvey/forms/land_check.h"

#include <fmt/core.h>

#include "libsurvey/error.h"

namespace seam {
namespace {
void require(bool holds, std::string_view what) {
  if (holds) return;
  throw InputError({}, fmt::format("{} is out of range", what), "correct it, or survey the world again");
}

bool isHeight(int y) { return kLowestY <= y && y <= kHighestY; }

bool isInWorld(const Box& box) {
  // A band may reach a little past the world's border.
  constexpr Box kWorld = Box{0, 0, 0, 0}.grown(kWorldReach + TileLayout::kMaxSide);
  return kWorld.contains(box.northWest()) && kWorld.contains(box.southEast());
}

template <class T>
T largest(std::span<T, kTileArea> values) {
  T most = values[0];
  for (const T value : values) most = std::max(most, value);
  return most;
}

/// Written without branches, as are the other loops here, so that it runs in vectors.
bool areHeights(Grid<Height>::Tile values) {
  Height least = 0;
  for (const Height y : values) least = std::min(least, y == kNoHeight ? Height{0} : y);
  return least >= kLowestY && largest(values) <= kHighestY;
}

void clearOutsideBounds(Land& land, std::size_t tile) {
  const Box box = land.layout().tiles()[tile].box();
  if (box.clippedTo(land.bounds) == box) return;
  forEachColumn(box, [&](Column c) {
    if (land.bounds.contains(c)) return;
    land.ground[c] = kNoHeight;
    land.marks[c] = {};
  });
}
}  // namespace

void checkFacts(const Land& land) {
  constexpr std::size_t kMostNames = 65'536;
  require(!land.bounds.empty() && isInWorld(land.bounds), "the grid's position");
  require(isInWorld(land.area), "\"area\"");
  require(isHeight(land.seaSurface), "\"seaSurface\"");
  require(0 <= land.band && land.band <= TileLayout::kMaxSide, "\"band\"");
  for (const auto* names : {&land.blockNames, &land.biomeNames}) {
    require(!names->empty() && names->size() <= kMostNames, "the number of block or biome names");
  }
  for (const Feature& feature : land.features) {
    const Box footprint = feature.box.footprint();
    require(!footprint.empty() && isInWorld(footprint) && isHeight(feature.box.min.y) &&
                isHeight(feature.box.max.y) && feature.blocks >= 0 &&
                feature.origin <= Feature::Origin::Structure && feature.fate <= Feature::Fate::Cleared,
            "a feature");
  }
  for (const ChunkFacts& chunk : land.chunks) {
    constexpr Box kChunks = Box{0, 0, 0, 0}.grown(kWorldReach / 8);
    require(kChunks.contains({chunk.at.x, chunk.at.z}), "a chunk's position");
  }
}

void settleTile(Land& land, std::size_t tile) {
  clearOutsideBounds(land, tile);
  const auto ground = land.ground.tile(tile);
  const auto water = land.water.tile(tile);
  const auto keep = land.keep.tile(tile);
  require(areHeights(ground) && areHeights(water), "a height");
  require(largest(land.top.tile(tile)) < land.blockNames.size(), "a value of \"top\"");
  require(largest(land.biome.tile(tile)) < land.biomeNames.size(), "a value of \"biome\"");
  for (std::size_t i = 0; i < kTileArea; ++i) {
    const bool wet = (ground[i] != kNoHeight) & (water[i] > ground[i]);
    water[i] = wet ? water[i] : kNoHeight;
  }
  std::uint8_t stray = 0;
  for (std::size_t i = 0; i < kTileArea; ++i) {
    const bool generated = ground[i] != kNoHeight;
    stray |= static_cast<std::uint8_t>(generated & (keep[i] > Keep::Protected));
    keep[i] = generated ? keep[i] : Keep::NotGenerated;
  }
  require(stray == 0, "a value of \"keep\"");
}
}  // namespace seam
