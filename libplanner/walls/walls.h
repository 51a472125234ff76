// The walls of a world: steps along chunk borders where two lands meet and nothing has mended them.
#pragma once
#include <cstdint>
#include <vector>

#include "libplanner/walls/borders.h"

namespace seam {
/// A straight stretch.
struct Wall {
  Column from;  // its two ends, both included, in the columns just east or south of the chunk line
  Column to;
  Facing facing = Facing::East;  // East if it runs along z, South if along x
  int height = 0;                // its tallest step
  std::int64_t face = 0;         // the sum of its steps
  BlockPos visit;                // just above the tallest step
  bool submerged = false;        // there
  bool versionChanges = false;
  bool biomeChanges = false;
  std::size_t border = 0;  // one that it lies on

  [[nodiscard]] int length() const { return to.x - from.x + to.z - from.z + 1; }
};

struct WallFinding {
  std::vector<Wall> walls;  // the largest face first
  std::vector<bool> raw;    // for each border, whether it is an unmended part of a frontier
};

[[nodiscard]] WallFinding findWalls(const ChunkGraph& graph, int leastHeight);
}  // namespace seam
