#pragma once
#include <array>

#include "libsurvey/tile_layout.h"
#include "preview/palette.h"

namespace seam {
/// Biome colours over one tile, blended across the borders of the 4x4 cells as the game blends them.
class TintField {
 public:
  using Row = std::array<Packed, kTileSide>;

  /// tintsAt(x, z) points to the colours at a column counted from the tile's first, or is null where the land
  /// is not generated. It is asked up to 6 columns past the tile.
  template <class TintsAt>
  explicit TintField(TintsAt tintsAt) {
    std::array<const Tints*, kArea> cells;
    for (int z = 0; z < kCells; ++z) {
      for (int x = 0; x < kCells; ++x) cells[z * kCells + x] = tintsAt(4 * x - 6, 4 * z - 6);
    }
    const auto first = std::ranges::find_if(cells, [](const Tints* cell) { return cell != nullptr; });
    const Tints* nearest = first == cells.end() ? &kNone : *first;
    for (int i = 0; i < kArea; ++i) {
      uniform_ = uniform_ && (!cells[i] || cells[i] == nearest);
      if (cells[i]) nearest = cells[i];
      for (std::size_t tint = 0; tint < planes_.size(); ++tint)
        planes_[tint][i] = packed(nearest->colours[tint]);
    }
    if (!uniform_) std::ranges::for_each(planes_, blur);
  }

  [[nodiscard]] Row row(int z, Tint tint) const {
    const Plane& plane = planes_[static_cast<std::size_t>(tint)];
    Row colours;
    if (uniform_) {
      colours.fill(plane[0]);
      return colours;
    }
    // Once blurred, entry 0 is the cell whose middle lies two columns before the tile.
    const Packed* north = &plane[((z + 2) >> 2) * kCells];
    std::array<Packed, 24> cells;
    for (int x = 0; x < 24; ++x) cells[x] = mix(north[x], north[x + kCells], ((z + 2) & 3) * 64 + 32);
    for (int x = 0; x < kTileSide / 4; ++x) {
      colours[4 * x] = mix(cells[x], cells[x + 1], 160);
      colours[4 * x + 1] = mix(cells[x], cells[x + 1], 224);
      colours[4 * x + 2] = mix(cells[x + 1], cells[x + 2], 32);
      colours[4 * x + 3] = mix(cells[x + 1], cells[x + 2], 96);
    }
    return colours;
  }

 private:
  static constexpr int kCells = kTileSide / 4 + 4;
  static constexpr int kArea = kCells * kCells;
  static constexpr Tints kNone{};
  using Plane = std::array<Packed, kArea>;

  /// The mean of 3x3 cells, stored at the north-west one.
  static void blur(Plane& plane) {
    const auto along = [&plane](int step) {
      for (int i = 0; i < kArea - 2 * step; ++i)
        plane[i] = mix(mix(plane[i], plane[i + 2 * step], 128), plane[i + step], 85);
    };
    along(1);
    along(kCells);
  }

  bool uniform_ = true;
  std::array<Plane, 3> planes_;
};
}  // namespace seam
