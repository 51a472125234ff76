#pragma once
#include "libplanner/biome/biome_map.h"

namespace seam {
/// What a biome of made-up land wears: the Seam table of its file.
struct Cover {
  std::string biome = "minecraft:plains";
  std::string top = "minecraft:grass_block";
  std::string shore = "minecraft:sand";  // beside water, and under the shallows
  double trees = 0.03;                   // the share of sites that have one
  bool conifers = false;
  int snowLine = kHighestY;  // blocks above the sea
};

/// The land of one world structure.
struct RaisedLand {
  int sea = 62;
  Grid<Height> ground;
  Grid<BiomeCode> biome;
  std::vector<Cover> covers;  // by biome
};

/// A column's ground is the highest block, from y 0 to 319, at which the blend of its biomes' terrain
/// densities is above 0. Only biomes that appear need files. Throws InputError.
[[nodiscard]] RaisedLand raiseLand(Assets& assets, std::int64_t seed, const SharedLayout& layout,
                                   const Workers& workers);
}  // namespace seam
