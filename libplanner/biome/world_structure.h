// A NoiseRange world structure: a density over the land, and the ranges of it that choose each biome.
#pragma once
#include "libplanner/biome/positions.h"

namespace seam {
/// A biome's place in its structure's registry.
using BiomeCode = std::uint16_t;

struct BiomeRange {
  Interval span;
  BiomeCode biome = 0;
  std::string path;  // in the file, such as "/Biomes/2"
};

struct WorldStructure {
  static constexpr std::size_t kMostRanges = 1024;
  static constexpr int kMostReach = 512;

  /// How far a transition runs on each side of an edge.
  [[nodiscard]] int blendRadius() const { return std::min(transitionDistance / 2, kMostReach); }
  /// How far from an edge the distance to it is known.
  [[nodiscard]] int edgeReach() const {
    return std::max(blendRadius(), std::min(maxEdgeDistance, kMostReach));
  }

  std::vector<std::string> biomes;  // ids by code: the default, then the others as they first appear
  std::vector<BiomeRange> ranges;   // the first that holds a column's density wins; with none, the default
  Density density;
  int transitionDistance = 32;
  int maxEdgeDistance = 0;
  Positions spawns;
};

/// Reads the structure of `context.assets`, and leaves its Framework in the context for the biomes' own
/// graphs. Throws InputError, naming the file and the JSON path.
[[nodiscard]] WorldStructure readWorldStructure(GraphContext& context);

/// What a biome's Seam table may hold: its look as a kind of river forest, and as made-up land.
inline constexpr std::array<std::string_view, 13> kSeamTableKeys{
    "Grass", "Foliage", "Water", "Trees", "TreeCover", "Undergrowth", "Flowers",
    "Biome", "Top",     "Shore", "Woods", "Conifers",  "SnowLine"};

/// Throws InputError if the assets have no such biome.
[[nodiscard]] Field requireBiome(Assets& assets, const std::string& id);
}  // namespace seam
