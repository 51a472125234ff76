// Changes that lie close together, in a picture (where z is the row) or in the world.
#pragma once
#include <cstdint>
#include <vector>

#include "libsurvey/coords.h"

namespace seam {
struct Region {
  Box box;
  std::int64_t count = 0;  // of changed pixels or columns in it

  void add(const Region& other) {
    box = box.joined(other.box);
    count += other.count;
  }
  friend bool operator==(const Region&, const Region&) = default;
};

/// Changes are gathered in squares of this size.
using RegionCell = SquarePos<4>;

/// Joins parts, each within one RegionCell, whose cells are the same or touch. The largest comes first.
[[nodiscard]] std::vector<Region> joinCells(std::vector<Region> parts);

[[nodiscard]] Region total(const std::vector<Region>& regions);
}  // namespace seam
