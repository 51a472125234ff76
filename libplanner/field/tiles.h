// Working on a grid one tile at a time.
#pragma once
#include <array>
#include <cstring>
#include <vector>

#include "libsurvey/grid.h"
#include "libsurvey/workers.h"

namespace seam {
/// One value for each column of a tile.
using TileFloats = std::array<float, kTileArea>;

using TileBytes = std::array<std::uint8_t, kTileArea>;

struct Tile {
  std::size_t number;
  TilePos at;

  [[nodiscard]] Slot firstSlot() const { return static_cast<Slot>(number * kTileArea); }

  /// Calls visit(Slot, Column) for each column. `slot % kTileArea` indexes a TileFloats.
  template <class Visit>
  void forEachColumn(Visit&& visit) const {
    const Column origin = at.origin();
    const Slot first = firstSlot();
    for (int z = 0; z < kTileSide; ++z) {
      for (int x = 0; x < kTileSide; ++x)
        visit(first + static_cast<Slot>(z * kTileSide + x), origin + Column{x, z});
    }
  }
};

/// Calls visit(Tile) for each tile, on every thread. Each call may write only to its own tile.
template <class Visit>
void forEachTile(const TileLayout& layout, const Workers& workers, Visit&& visit) {
  workers.parallelFor(layout.size(),
                      [&](std::size_t number) { visit(Tile{number, layout.tiles()[number]}); });
}

/// What find(Tile, std::vector<T>& found) adds for each tile, in the tiles' order.
template <class T, class Find>
[[nodiscard]] std::vector<T> collect(const TileLayout& layout, const Workers& workers, Find&& find) {
  std::vector<std::vector<T>> byTile(layout.size());
  forEachTile(layout, workers, [&](Tile tile) { find(tile, byTile[tile.number]); });
  std::vector<T> all;
  for (const std::vector<T>& found : byTile) all.append_range(found);
  return all;
}

/// A grid of valueAt(Slot), which reads as `outside` beyond the layout.
template <class T, class ValueAt>
[[nodiscard]] Grid<T> makeGrid(const SharedLayout& layout, T outside, const Workers& workers,
                               ValueAt&& valueAt) {
  Grid<T> grid = Grid<T>::unset(layout, outside);
  forEachTile(*layout, workers, [&](Tile tile) {
    std::array<T, kTileArea> values;  // local, so the compiler knows that writing it changes no input
    const Slot first = tile.firstSlot();
    for (Slot i = 0; i < kTileArea; ++i) values[i] = static_cast<T>(valueAt(first + i));
    std::ranges::copy(values, grid.tile(tile.number).begin());
  });
  return grid;
}

/// A copy of one tile and `Halo` columns round it, for looking at neighbours without a look-up each.
template <class T, int Halo>
class Window {
 public:
  static constexpr int kSide = kTileSide + 2 * Halo;

  Window(const Grid<T>& grid, TilePos at) : box_(at.box().grown(Halo)) { grid.read(box_, values_); }

  [[nodiscard]] const Box& box() const { return box_; }
  /// Its neighbours lie 1 and kSide places away.
  [[nodiscard]] const T* at(Column c) const {
    return &values_[static_cast<std::size_t>((c.z - box_.z0) * kSide + c.x - box_.x0)];
  }
  [[nodiscard]] T operator[](Column c) const { return *at(c); }
  [[nodiscard]] std::span<const T> values() const { return values_; }

 private:
  Box box_;
  std::array<T, std::size_t{kSide} * kSide> values_;
};

/// 1 for each column of a tile for which test(T here, T beside) holds towards any of its four neighbours.
template <class T, class Test>
[[nodiscard]] TileBytes pickBeside(const Grid<T>& grid, TilePos at, Test test) {
  constexpr int kRow = Window<T, 1>::kSide;
  const Window<T, 1> window(grid, at);
  TileBytes picked;
  for (int z = 0; z < kTileSide; ++z) {
    const T* row = window.at(at.origin() + Column{0, z});
    for (int x = 0; x < kTileSide; ++x) {
      const auto towards = [&](int step) { return static_cast<std::uint8_t>(test(row[x], row[x + step])); };
      picked[static_cast<std::size_t>(z * kTileSide + x)] =
          towards(-1) | towards(1) | towards(-kRow) | towards(kRow);
    }
  }
  return picked;
}

/// Adds the slots of the tile's columns for which `picked` is 1.
inline void appendPicked(Tile tile, const TileBytes& picked, std::vector<Slot>& slots) {
  const std::uint8_t* const end = picked.data() + picked.size();
  for (const std::uint8_t* at = picked.data(); at != end; ++at) {
    if (*at == 0)
      at = static_cast<const std::uint8_t*>(std::memchr(at, 1, static_cast<std::size_t>(end - at)));
    if (at == nullptr) return;
    slots.push_back(tile.firstSlot() + static_cast<Slot>(at - picked.data()));
  }
}

inline constexpr std::array<Column, 4> kSides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

[[nodiscard]] constexpr int squaredLength(Column step) { return step.x * step.x + step.z * step.z; }
/// The square that reaches `radius` columns from `centre` each way.
[[nodiscard]] constexpr Box around(Column centre, int radius) {
  return Box::spanning(centre, centre).grown(radius);
}
}  // namespace seam
