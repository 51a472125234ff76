#include "libplanner/structure/box_world.h"

#include "libplanner/structure/vocabulary.h"

namespace seam {
std::vector<BoxWorld::Fill> BoxWorld::read(const Field& world, BlockTable& blocks) {
  constexpr std::size_t kMaxBoxes = 16384;
  if (!world) world.expected("a table with `fill`, a list of boxes");
  world.only({"fill"});
  std::vector<Fill> fills;
  for (const Field& fill : world["fill"].items(0, kMaxBoxes)) {
    fill.only({"min", "max", "block"});
    fills.push_back({fill.box({-kWorldReach, kWorldReach}), readBlock(fill["block"], 0, blocks)});
  }
  return fills;
}

BlockId BoxWorld::at(BlockPos pos) const {
  const auto last =
      std::find_if(fills_.rbegin(), fills_.rend(), [&](const Fill& fill) { return fill.box.contains(pos); });
  return last == fills_.rend() || !heights().contains(pos.y) ? BlockId::Air : last->block;
}

int BoxWorld::top(Column column) const {
  int top = heights().min;
  for (const Fill& fill : fills_) {
    if (fill.box.footprint().contains(column)) top = std::max(top, fill.box.max.y);
  }
  return std::min(top, heights().max);
}
}  // namespace seam
