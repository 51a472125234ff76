#pragma once
#include "libplanner/field/lattice.h"
#include "libplanner/seam/edge_heights.h"

namespace seam {
/// The lagoon's level along the base's edge: as near as it can be to a tier below the edge, the sea's own by
/// the coast, and changing seldom, since each change costs a dam.
class Levels {
 public:
  Levels(const Draft& draft, const Edge& edge);

  /// Needs a column of the edge.
  [[nodiscard]] Height beside(Column edge) const { return levels_[lattice_.nodeAt(edge)]; }

 private:
  Lattice lattice_;
  std::vector<Height> levels_;
};
}  // namespace seam
