// The dressing's passes, in their order. Each works on one tile, and within Worksite::kReach of it.
#pragma once
#include <span>

#include "libplanner/dress/worksite.h"

namespace seam::dress {
// felling.cpp
/// Removes the plan's little things: rafts, piles and signs.
void clearLittleThings(Worksite& site, TilePos tile);
/// Removes, whole, the logs of each tree that would be buried or left in the air.
void fellTrees(Worksite& site, TilePos tile, std::span<const Ruin* const> ruins);

// earthworks.cpp
/// Gives each column its planned ground, water and top block.
void moveEarth(Worksite& site, TilePos tile);
/// Turns tall faces to clean stone, and the earth in a lower one to rock if its top is rock.
void bareFaces(Worksite& site, TilePos tile);

// blurring.cpp
inline constexpr int kBlurReach = 14;
/// Lets the top blocks of a worn margin and of the land outside it reach into each other, so that sand does
/// not end at grass along a chunk line.
void blurMarginEdge(Worksite& site, TilePos tile);

// fixtures.cpp
/// Writes the falls as they are once they have begun to flow.
void pourFalls(Worksite& site, TilePos tile);
void buildRuins(Worksite& site, TilePos tile, std::span<const Ruin* const> ruins);

// leaf_fall.cpp
/// Removes the leaves of felled trees. Those that stay are as far from a log as they were.
void dropLeaves(Worksite& site, TilePos tile);

// tidy.cpp
/// Seals water and lava, props up sand, and removes what has lost its hold or hangs in the air.
void tidy(Worksite& site, TilePos tile);

// From here on, a pass adds only what stands by itself.

// planting.cpp
void plantTrees(Worksite& site, std::span<const Tree* const> trees);
// overgrowth.cpp
/// Undergrowth, flowers, lanterns, and what grows on low walls.
void overgrow(Worksite& site, TilePos tile);
// lagoon.cpp
/// Pads, cattails and lights.
void dressWater(Worksite& site, TilePos tile);

// life.cpp
void paintBiome(Worksite& site, TilePos tile);
/// Adds animals, and marks the band's dropped items for clearing.
void releaseAnimals(Worksite& site, TilePos tile, std::span<const Tree* const> trees);
}  // namespace seam::dress
