#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "libsurvey/coords.h"

namespace seam {
inline constexpr int kTileSide = TilePos::kSide;
inline constexpr std::size_t kTileArea = std::size_t{kTileSide} * kTileSide;

/// A column's place in every Grid of one layout: tile * kTileArea + local z * kTileSide + local x.
using Slot = std::uint32_t;

/// Which 64x64 tiles a sparse grid has. One more tile, `outside()`, stands in for all that it lacks,
/// so look-ups never fail.
class TileLayout {
 public:
  static constexpr int kMaxSide = 131'072;          // blocks along x or z
  static constexpr std::size_t kMaxTiles = 65'536;  // 268 million columns

  /// Tiles may repeat and come in any order. Throws InputError past the limits above.
  [[nodiscard]] static std::shared_ptr<const TileLayout> of(std::vector<TilePos> tiles);
  [[nodiscard]] static std::shared_ptr<const TileLayout> covering(const Box& box);

  /// North to south, then west to east.
  [[nodiscard]] std::span<const TilePos> tiles() const { return tiles_; }
  [[nodiscard]] std::size_t size() const { return tiles_.size(); }
  [[nodiscard]] std::size_t outside() const { return tiles_.size(); }

  /// The tile's number, or outside().
  [[nodiscard]] std::size_t find(TilePos tile) const {
    if (!extent_.contains({tile.x, tile.z})) return outside();
    return numbers_[static_cast<std::size_t>((tile.z - extent_.z0) * extent_.width() + tile.x - extent_.x0)];
  }
  [[nodiscard]] bool has(TilePos tile) const { return find(tile) != outside(); }
  [[nodiscard]] bool has(Slot slot) const { return slot < size() * kTileArea; }

  [[nodiscard]] static constexpr Slot withinTile(Column c) {
    return static_cast<Slot>((c.z & (kTileSide - 1)) * kTileSide + (c.x & (kTileSide - 1)));
  }
  [[nodiscard]] Slot slot(Column c) const {
    return static_cast<Slot>(find(TilePos::of(c)) * kTileArea) + withinTile(c);
  }
  /// Needs has(slot).
  [[nodiscard]] Column column(Slot slot) const {
    const int local = static_cast<int>(slot % kTileArea);
    return tiles_[slot / kTileArea].origin() + Column{local % kTileSide, local / kTileSide};
  }

  /// The slots to the west, east, north and south. Needs has(slot).
  [[nodiscard]] std::array<Slot, 4> neighbours(Slot slot) const {
    constexpr Slot kSide = kTileSide;
    const Slot local = slot % kTileArea;
    const Slot x = local % kSide;
    const Slot z = local / kSide;
    const std::array<Slot, 4>& beside = beside_[slot / kTileArea];
    return {x > 0 ? slot - 1 : beside[0] + local + (kSide - 1),
            x < kSide - 1 ? slot + 1 : beside[1] + local - (kSide - 1),
            z > 0 ? slot - kSide : beside[2] + x + kSide * (kSide - 1),
            z < kSide - 1 ? slot + kSide : beside[3] + x};
  }

 private:
  std::vector<TilePos> tiles_;
  Box extent_;                               // in tiles
  std::vector<std::uint32_t> numbers_;       // for every tile of the extent
  std::vector<std::array<Slot, 4>> beside_;  // the first slot of each tile's four neighbours
};

using SharedLayout = std::shared_ptr<const TileLayout>;
}  // namespace seam
