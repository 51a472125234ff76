#pragma once
#include <span>

#include "libplanner/dress/worksite.h"
#include "libplanner/structure/mask.h"
#include "libplanner/structure/position_index.h"

namespace seam::dress {
/// Finds groups of blocks, joined corner to corner, that touch neither the ground nor a kept column.
class HangingGroups {
 public:
  /// What reaches `bedding`, or leaves the box, is held.
  HangingGroups(const Worksite& site, const Box& reach, int bedding)
      : site_(site), reach_(reach), bedding_(bedding), rooted_(reach, static_cast<Height>(bedding)) {}

  /// The group of that block if the dressing has left it hanging, else nothing. Valid until the next call.
  [[nodiscard]] std::span<const BlockPos> groupOf(BlockPos seed);

 private:
  [[nodiscard]] bool isRooted(BlockPos p);
  [[nodiscard]] bool descendsToHold(BlockPos p);
  [[nodiscard]] bool wasCutLoose() const;

  const Worksite& site_;
  Box reach_;
  int bedding_;
  BoxValues<Height> rooted_;  // up to this y, a column is known to have no air above the bedding
  PositionIndex seen_;
  std::size_t settled_ = 0;  // blocks that were seen before this search are held
  std::vector<BlockPos> group_;
  std::vector<BlockPos> open_;
};
}  // namespace seam::dress
