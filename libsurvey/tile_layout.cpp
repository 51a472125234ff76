#include "libsurvey/tile_layout.h"

#include <fmt/core.h>

#include <tuple>

#include "libsurvey/error.h"

namespace seam {
namespace {
void refuseIfTooLarge(const Box& extentInTiles, std::size_t tiles) {
  const int side = std::max(extentInTiles.width(), extentInTiles.depth());
  if (side <= TileLayout::kMaxSide / kTileSide && tiles <= TileLayout::kMaxTiles) return;
  throw InputError(
      {},
      fmt::format("the land is too large: one grid holds at most {} blocks a side and {} columns",
                  TileLayout::kMaxSide, TileLayout::kMaxTiles * kTileArea),
      "check the coordinates, or mend one stretch at a time with --area");
}
}  // namespace

SharedLayout TileLayout::of(std::vector<TilePos> tiles) {
  std::ranges::sort(tiles, [](TilePos a, TilePos b) { return std::tie(a.z, a.x) < std::tie(b.z, b.x); });
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());

  auto layout = std::make_shared<TileLayout>();
  Box& extent = layout->extent_;
  for (const TilePos tile : tiles) extent = extent.joined(Column{tile.x, tile.z});
  refuseIfTooLarge(extent, tiles.size());

  layout->numbers_.assign(static_cast<std::size_t>(extent.area()), static_cast<std::uint32_t>(tiles.size()));
  for (std::uint32_t number = 0; const TilePos tile : tiles) {
    layout->numbers_[static_cast<std::size_t>((tile.z - extent.z0) * extent.width() + tile.x - extent.x0)] =
        number++;
  }
  layout->tiles_ = std::move(tiles);
  const auto firstSlot = [&](int x, int z) { return static_cast<Slot>(layout->find({x, z}) * kTileArea); };
  for (const auto [x, z] : layout->tiles_) {
    layout->beside_.push_back(
        {firstSlot(x - 1, z), firstSlot(x + 1, z), firstSlot(x, z - 1), firstSlot(x, z + 1)});
  }
  return layout;
}

SharedLayout TileLayout::covering(const Box& box) {
  const TilePos first = TilePos::of(box.northWest());
  const TilePos last = TilePos::of(box.southEast());
  const Box extent{first.x, first.z, last.x, last.z};
  refuseIfTooLarge(extent, static_cast<std::size_t>(extent.area()));
  std::vector<TilePos> tiles;
  forEachSquare<TilePos>(box, [&](TilePos tile) { tiles.push_back(tile); });
  return of(std::move(tiles));
}
}  // namespace seam
