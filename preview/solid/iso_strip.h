// Seen along (-1, -1, -1), cubes tile the picture with triangles, and each triangle shows exactly one face.
// The cube at x, y, z covers strips x - z - 1 and x - z, in each the triangles from row x + z - 2y:
// one of its top, then two of a side. A triangle points right where row - strip is even.
#pragma once
#include <vector>

#include "preview/solid/voxels.h"

namespace seam {
/// One upright strip of triangles, painted from the front back, so that hidden cubes are never read.
class IsoStrip {
 public:
  struct Extent {
    Box box;  // turned, in cubes
    int floor = 0;
    int firstRow = 0;
    int rows = 0;
  };

  IsoStrip(const BlockView& view, const Voxels& voxels, const Extent& extent)
      : voxels_(voxels), extent_(extent), tints_(view), triangles_(static_cast<std::size_t>(extent.rows)) {}

  void paint(int strip);
  /// `row` counts from the extent's first.
  [[nodiscard]] Rgb operator[](int row) const { return triangles_[static_cast<std::size_t>(row)].colour; }

 private:
  enum class Face : std::uint8_t { Top, Left, Right };
  enum class State : std::uint8_t { Open, Wet, Done };
  struct Triangle {
    Rgb colour = theme::kPaper;  // while Wet, the water's
    State state = State::Open;
    int waterY = 0;  // where the line of sight met water
    int waterLight = 0;
  };

  void paintColumn(Column c, int top, Face side);
  void meet(Triangle& triangle, BlockPos cube, const BlockLook& look, Face face);
  [[nodiscard]] Rgb colourOf(BlockPos cube, const BlockLook& look, Face face);
  [[nodiscard]] int lightOn(BlockPos cube, Face face) const;
  [[nodiscard]] bool shaded(BlockPos air) const;

  const Voxels& voxels_;
  Extent extent_;
  BiomeTints tints_;
  std::vector<Triangle> triangles_;
  int horizon_ = 0;  // nothing further back can show in this row or below
};
}  // namespace seam
