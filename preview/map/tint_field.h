#pragma once
#include <array>

#include "libsurvey/tile_layout.h"
#include "preview/palette.h"

namespace seam {
/// Biome colours over one tile, blended across the borders of the 4x4 cells as the game blends them.
class TintField {
 public:
  /// tintsAt(Column) points to the colours there, or is null where the land is not generated.
  template <class TintsAt>
  TintField(TilePos at, TintsAt tintsAt) {
    Cells cells;
    for (int i = 0; i < kCells * kCells; ++i) {
      const Column cell{i % kCells - 2, i / kCells - 2};
      cells[i] = tintsAt(at.origin() + Column{cell.x * 4 + 2, cell.z * 4 + 2});
    }
    blur(cells);
  }

  /// x and z are within the tile.
  [[nodiscard]] Rgb at(int x, int z, Tint tint) const {
    if (uniform_) return blurred_[0][tint];
    const Tints* near = &blurred_[((z + 2) >> 2) * kBlurred + ((x + 2) >> 2)];
    const int east = ((x + 2) & 3) * 64 + 32;
    return mix(mix(near[0][tint], near[1][tint], east),
               mix(near[kBlurred][tint], near[kBlurred + 1][tint], east), ((z + 2) & 3) * 64 + 32);
  }

 private:
  static constexpr int kCells = kTileSide / 4 + 4;
  static constexpr int kBlurred = kCells - 2;
  using Cells = std::array<const Tints*, static_cast<std::size_t>(kCells) * kCells>;

  void blur(const Cells& cells);

  bool uniform_ = true;
  std::array<Tints, static_cast<std::size_t>(kBlurred) * kBlurred> blurred_;
};
}  // namespace seam
