#pragma once
#include <vector>

#include "libplanner/seam/draft.h"

namespace seam {
/// A column of the base that borders on something else.
struct EdgeColumn {
  Slot slot;
  Column at;
  Height water;    // or kNoHeight
  Height local;    // the ground to meet: its own, unless it is a tower, a wall or a pit
  float smoothed;  // the median surface nearby, averaged along the edge; water levels go by this
};

/// The outline of every base and courtyard.
class Edge {
 public:
  explicit Edge(const Draft& draft);

  [[nodiscard]] std::span<const EdgeColumn> columns() const { return columns_; }
  /// Needs a column of the edge, such as any that Draft::base points to.
  [[nodiscard]] const EdgeColumn& operator[](Slot slot) const {
    return *std::ranges::lower_bound(columns_, slot, {}, &EdgeColumn::slot);
  }

 private:
  std::vector<EdgeColumn> columns_;  // by slot
};
}  // namespace seam
