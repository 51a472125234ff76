#include "libsurvey/sea_level.h"

#include <cstdlib>

namespace seam {
namespace {
constexpr int kVanillaSea = 62;
constexpr std::size_t kLevels = kHighestY - kLowestY + 1;

/// How many tiles lie between each tile and the base, up to `farthest`.
std::vector<int> tilesFromBase(const Land& land, int farthest) {
  const TileLayout& layout = land.layout();
  std::vector<int> steps(layout.size() + 1, farthest);
  for (std::size_t tile = 0; tile < layout.size(); ++tile) {
    if (std::ranges::count(land.keep.tile(tile), Keep::Base) == 0) continue;
    const TilePos at = layout.tiles()[tile];
    forEachColumn(Box{0, 0, 0, 0}.grown(farthest), [&](Column by) {
      int& least = steps[layout.find({at.x + by.x, at.z + by.z})];
      least = std::min(least, std::max(std::abs(by.x), std::abs(by.z)));
    });
  }
  return steps;
}

struct Level {
  std::int64_t wet = 0;     // columns with water at this y
  std::int64_t weight = 0;  // the same, weighted by nearness
  std::int64_t dry = 0;     // dry columns with ground at this y
};

std::vector<Level> countLevels(const Land& land) {
  constexpr int kFarthest = 4;
  constexpr std::size_t kSampleStep = 7;  // shares no factor with a tile's side, so it favours no line
  const std::vector<int> steps = tilesFromBase(land, kFarthest);
  std::vector<Level> levels(kLevels);
  for (Slot slot = 0; land.layout().has(slot); slot += kSampleStep) {
    if (const Height water = land.water[slot]; water != kNoHeight) {
      Level& level = levels[static_cast<std::size_t>(water - kLowestY)];
      level.wet += kSampleStep;
      level.weight += 1 << (kFarthest - steps[slot / kTileArea]);
    } else if (const Height ground = land.ground[slot]; ground != kNoHeight) {
      levels[static_cast<std::size_t>(ground - kLowestY)].dry += kSampleStep;
    }
  }
  return levels;
}
}  // namespace

int findSeaSurface(const Land& land) {
  constexpr std::int64_t kLargestPond = 400;
  int sea = kVanillaSea;
  std::int64_t heaviest = 0;
  std::int64_t wetBelow = 0;
  std::int64_t dryBelow = 0;
  for (int y = kLowestY; const Level& level : countLevels(land)) {
    // Ravines leave a little dry land below a sea, and another generator's sea may lie a block lower.
    const bool vanilla = y == kVanillaSea || y == kVanillaSea + 1;
    const bool isSea = vanilla || (level.wet > kLargestPond && dryBelow + wetBelow < level.wet);
    if (isSea && level.weight > heaviest && level.wet * (vanilla ? 4 : 1) > kLargestPond) {
      sea = y;
      heaviest = level.weight;
    }
    wetBelow += level.wet;
    dryBelow += level.dry;
    ++y;
  }
  return sea;
}
}  // namespace seam
