#pragma once
#include <cmath>
#include <cstdint>

#include "libsurvey/grid.h"
#include "libsurvey/workers.h"

namespace seam {
/// Nonzero on the columns that it picks out.
using Mask = Grid<std::uint8_t>;

/// The way from a column to the nearest source.
struct Nearest {
  /// Further than any reach; dx and dz both hold it where no source was found.
  static constexpr std::int16_t kFar = 16'383;

  std::int16_t dx;
  std::int16_t dz;

  [[nodiscard]] bool found() const { return dz != kFar; }
  [[nodiscard]] Column from(Column here) const { return here + Column{dx, dz}; }
  [[nodiscard]] int squared() const { return dx * dx + dz * dz; }
  [[nodiscard]] float distance() const { return std::sqrt(static_cast<float>(squared())); }
  friend bool operator==(Nearest, Nearest) = default;
};

/// The exact nearest source, for every column that has one within `reach` (less than kFar). Other columns get
/// a source beyond that, or none. The search does not cross tiles that the layout lacks. Ties go west, then
/// north. Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled Functions", 2012.
[[nodiscard]] Grid<Nearest> findNearest(const Mask& sources, int reach, const Workers& workers);
}  // namespace seam
