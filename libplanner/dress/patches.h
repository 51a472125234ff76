#pragma once
#include "libplanner/dress/worksite.h"
#include "libplanner/noise/noise.h"

namespace seam::dress {
/// Divides a tile's columns into patches with wandering borders. Each patch has dice of its own, so a share
/// of the patches is that share of the ground. Where one width is a multiple of another, the patches nest.
class Patches {
 public:
  Patches(const Worksite& site, TilePos tile)
      : across_(Noise(site.dice("patches across"), kWavelength, 2, site.workers).tile(tile)),
        along_(Noise(site.dice("patches along"), kWavelength, 2, site.workers).tile(tile)) {}

  [[nodiscard]] Dice at(Column c, int width, Dice purpose) const {
    // Turned by about 30 degrees, so that no border follows the chunks. The units are eighths of a block.
    const Slot i = TileLayout::withinTile(c);
    const int u = 7 * c.x + 4 * c.z + static_cast<int>(8 * kWander * across_[i]);
    const int v = 7 * c.z - 4 * c.x + static_cast<int>(8 * kWander * along_[i]);
    return purpose.at(Column{floorDiv(u, 8 * width), floorDiv(v, 8 * width)});
  }

  /// Whether a column is among the `share` of all that lie in patches, each about `fill` full.
  [[nodiscard]] bool covers(Column c, int width, Dice purpose, double share, double fill) const {
    fill = std::max(fill, share);
    return purpose.with(0).at(c).chance(fill) && at(c, width, purpose).chance(share / fill);
  }

 private:
  static constexpr float kWavelength = 22;
  static constexpr float kWander = 4;  // blocks

  TileFloats across_;
  TileFloats along_;
};
}  // namespace seam::dress
