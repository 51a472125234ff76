#pragma once
#include "libplanner/structure/box_world.h"
#include "libplanner/structure/placement.h"

namespace seam {
/// One declared placement in a world of boxes: a case file.
class PlacementCase {
 public:
  /// Throws InputError.
  PlacementCase(const Field& document, BlockTable& blocks);

  [[nodiscard]] const BlockView& world() const { return world_; }
  [[nodiscard]] Placement plan() const { return planIn(world_); }
  [[nodiscard]] Placement planIn(const BlockView& world) const;

 private:
  BoxWorld world_;
  Structure structure_;
  PlacementRequest request_;
  std::optional<HeightProvider> height_;
};
}  // namespace seam
