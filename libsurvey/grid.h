#pragma once
#include <algorithm>
#include <span>
#include <utility>

#include "libsurvey/buffer.h"
#include "libsurvey/tile_layout.h"

namespace seam {
/// One value a column, stored only for the tiles of its layout. Everywhere else it reads as `outside()`.
/// Write only to columns that the layout has.
template <class T>
class Grid {
 public:
  using Tile = std::span<T, kTileArea>;
  using ConstTile = std::span<const T, kTileArea>;

  Grid() = default;
  /// Holds `value` everywhere, outside too.
  Grid(SharedLayout layout, T value)
      : layout_(std::move(layout)), values_((layout_->size() + 1) * kTileArea, value) {}

  /// For a caller that is about to write every tile.
  [[nodiscard]] static Grid unset(SharedLayout layout, T outside) {
    Grid grid;
    grid.layout_ = std::move(layout);
    grid.values_.resize((grid.layout_->size() + 1) * kTileArea);
    std::ranges::fill(grid.tile(grid.layout_->outside()), outside);
    return grid;
  }

  [[nodiscard]] const TileLayout& layout() const { return *layout_; }
  [[nodiscard]] const SharedLayout& sharedLayout() const { return layout_; }
  [[nodiscard]] T outside() const { return values_.back(); }

  [[nodiscard]] T& operator[](Slot slot) { return values_[slot]; }
  [[nodiscard]] const T& operator[](Slot slot) const { return values_[slot]; }
  [[nodiscard]] T& operator[](Column c) { return values_[layout_->slot(c)]; }
  [[nodiscard]] const T& operator[](Column c) const { return values_[layout_->slot(c)]; }

  [[nodiscard]] Tile tile(std::size_t number) { return Tile(&values_[number * kTileArea], kTileArea); }
  [[nodiscard]] ConstTile tile(std::size_t number) const {
    return ConstTile(&values_[number * kTileArea], kTileArea);
  }
  [[nodiscard]] ConstTile tileAt(TilePos at) const { return tile(layout_->find(at)); }

  /// Every stored value, tile after tile.
  [[nodiscard]] std::span<T> values() { return {values_.data(), layout_->size() * kTileArea}; }
  [[nodiscard]] std::span<const T> values() const { return {values_.data(), layout_->size() * kTileArea}; }

  /// Copies a box into `rows`, which is [z][x] and has box.area() values.
  void read(const Box& box, std::span<T> rows) const {
    forEachRun(box, [&](Slot slot, std::size_t offset, int count) {
      std::copy_n(&values_[slot], count, &rows[offset]);
    });
  }
  /// The reverse of read; columns that the layout lacks are left out.
  void write(const Box& box, std::span<const T> rows) {
    forEachRun(box, [&](Slot slot, std::size_t offset, int count) {
      if (layout_->has(slot)) std::copy_n(&rows[offset], count, &values_[slot]);
    });
  }

  friend bool operator==(const Grid& a, const Grid& b) {
    return std::ranges::equal(a.layout().tiles(), b.layout().tiles()) && a.values_ == b.values_;
  }

 private:
  template <class Visit>
  void forEachRun(const Box& box, Visit visit) const {
    forEachSquare<TilePos>(box, [&](TilePos at) {
      const Box part = at.box().clippedTo(box);
      Slot slot = layout_->slot(part.northWest());
      for (int z = part.z0; z <= part.z1; ++z, slot += kTileSide) {
        visit(slot, static_cast<std::size_t>(std::int64_t{z - box.z0} * box.width() + part.x0 - box.x0),
              part.width());
      }
    });
  }

  SharedLayout layout_;
  Buffer<T> values_;
};
}  // namespace seam
