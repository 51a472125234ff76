#pragma once
#include "libplanner/biome/graph_reader.h"

namespace seam {
/// A node's Curve of `input`: straight between its points and flat beyond them; 0 for NaN, or with no points.
[[nodiscard]] Term applyCurve(GraphReader& reader, const Field& curve, const Term& input);
}  // namespace seam
