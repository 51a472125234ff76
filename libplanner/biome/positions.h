#pragma once
#include "libplanner/biome/graph_reader.h"

namespace seam {
/// Part of the world, at every height.
struct Extent {
  Interval x;
  Interval z;
};

/// A set of points, perhaps endless: the cores of cells, or places to spawn.
struct Positions {
  /// Adds those in the extent, and perhaps some outside. Their order does not depend on the extent.
  std::function<void(const Extent&, VectorTarget, std::vector<Vec3>&)> gather =
      [](const Extent&, VectorTarget, std::vector<Vec3>&) {};
  /// At most how many points `gather` looks at for an extent of this width and depth.
  std::function<double(double, double)> effort = [](double, double) { return 0.0; };
};

/// An absent or skipped provider has no points. Throws InputError.
[[nodiscard]] Positions readPositions(GraphContext& context, const Field& provider);
}  // namespace seam
