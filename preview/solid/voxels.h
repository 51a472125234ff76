#pragma once
#include "libsurvey/grid.h"
#include "preview/look.h"
#include "preview/solid/block_looks.h"

namespace seam {
/// A BlockView as small cubes, turned so that the viewer stands towards +x and +z.
/// A cube is a block or, in detail, one cell of a block's shape.
class Voxels {
 public:
  /// `tops` has the view's top() for each column that is shown, and kNoHeight for the others.
  Voxels(const BlockView& view, const Grid<Height>& tops, Side side, bool detailed)
      : view_(view), tops_(tops), looks_(view.blocks()), side_(side), shift_(detailed ? 2 : 0) {}

  [[nodiscard]] int perBlock() const { return 1 << shift_; }

  /// The turned columns of cubes in a box of the world.
  [[nodiscard]] Box turned(const Box& world) const {
    const int n = perBlock();
    const auto back = static_cast<Side>(-static_cast<int>(side_) & 3);
    return Box::spanning(turn({world.x0 * n, world.z0 * n}, back),
                         turn({world.x1 * n + n - 1, world.z1 * n + n - 1}, back));
  }

  [[nodiscard]] BlockPos blockOf(BlockPos cube) const {
    const Column world = turn(cube.column(), side_);
    return {world.x >> shift_, cube.y >> shift_, world.z >> shift_};
  }

  /// No cube stands above it. Far below the world where the column is not shown.
  [[nodiscard]] int top(Column c) const {
    return (tops_[blockOf({c.x, 0, c.z}).column()] + 1) * perBlock() - 1;
  }

  /// Null for air. Needs y <= top().
  [[nodiscard]] const BlockLook* at(BlockPos cube) const {
    const BlockLook& look = looks_[view_.at(blockOf(cube))];
    const BlockLook* rest = look.flooded ? &looks_.water() : nullptr;
    if (shift_ == 0 && look.matter == BlockLook::Matter::Water && cube.y < top(cube.column())) {
      const BlockLook& above = looks_[view_.at(blockOf(cube) + BlockPos{0, 1, 0})];
      if (above.floats) return &above;
    }
    if (shift_ == 0) return look.bulky ? &look : rest;
    const Column world = turn(cube.column(), side_);
    return look.fills(world.x & 3, cube.y & 3, world.z & 3) ? &look : rest;
  }

  [[nodiscard]] bool blocksLight(BlockPos cube) const {
    if (cube.y > top(cube.column())) return false;
    const BlockLook* look = at(cube);
    return look && look->matter != BlockLook::Matter::Water &&
           look->matter != BlockLook::Matter::FallingWater;
  }

 private:
  static Column turn(Column c, Side side) {
    switch (side) {
      case Side::SouthWest:
        return {-1 - c.z, c.x};
      case Side::NorthWest:
        return {-1 - c.x, -1 - c.z};
      case Side::NorthEast:
        return {c.z, -1 - c.x};
      default:
        return c;
    }
  }

  const BlockView& view_;
  const Grid<Height>& tops_;
  BlockLooks looks_;
  Side side_;
  int shift_;
};
}  // namespace seam
