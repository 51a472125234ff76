// Positions. x runs east, z south and y up; each scale has its own type so that they cannot be mixed up.
#pragma once
#include <algorithm>
#include <compare>
#include <cstdint>

namespace seam {
/// The y of a block.
using Height = std::int16_t;
/// No ground (the land is not generated), or no water (it is dry). Lower than every real height.
inline constexpr Height kNoHeight = -32768;

/// The game's limits: no block lies further out, lower or higher.
inline constexpr int kWorldReach = 30'000'000;
inline constexpr int kLowestY = -2032;
inline constexpr int kHighestY = 2031;

/// A column of blocks.
struct Column {
  int x = 0;
  int z = 0;
  friend auto operator<=>(const Column&, const Column&) = default;
  friend constexpr Column operator+(Column a, Column b) { return {a.x + b.x, a.z + b.z}; }
  friend constexpr Column operator-(Column a, Column b) { return {a.x - b.x, a.z - b.z}; }
};

struct BlockPos {
  int x = 0;
  int y = 0;
  int z = 0;
  [[nodiscard]] constexpr Column column() const { return {x, z}; }
  friend auto operator<=>(const BlockPos&, const BlockPos&) = default;
  friend constexpr BlockPos operator+(BlockPos a, BlockPos b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr BlockPos operator-(BlockPos a, BlockPos b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};

/// A rectangle of columns with both corners included; empty by default.
struct Box {
  int x0 = 0;
  int z0 = 0;
  int x1 = -1;
  int z1 = -1;

  [[nodiscard]] static constexpr Box spanning(Column a, Column b) {
    return {std::min(a.x, b.x), std::min(a.z, b.z), std::max(a.x, b.x), std::max(a.z, b.z)};
  }
  [[nodiscard]] constexpr bool empty() const { return x1 < x0 || z1 < z0; }
  [[nodiscard]] constexpr int width() const { return x1 - x0 + 1; }
  [[nodiscard]] constexpr int depth() const { return z1 - z0 + 1; }
  [[nodiscard]] constexpr std::int64_t area() const { return empty() ? 0 : std::int64_t{width()} * depth(); }
  [[nodiscard]] constexpr Column northWest() const { return {x0, z0}; }
  [[nodiscard]] constexpr Column southEast() const { return {x1, z1}; }
  [[nodiscard]] constexpr bool contains(Column c) const {
    return x0 <= c.x && c.x <= x1 && z0 <= c.z && c.z <= z1;
  }
  [[nodiscard]] constexpr Box grown(int by) const { return {x0 - by, z0 - by, x1 + by, z1 + by}; }
  [[nodiscard]] constexpr Box clippedTo(const Box& o) const {
    return {std::max(x0, o.x0), std::max(z0, o.z0), std::min(x1, o.x1), std::min(z1, o.z1)};
  }
  [[nodiscard]] constexpr bool overlaps(const Box& o) const { return !clippedTo(o).empty(); }
  /// The smallest box that holds both.
  [[nodiscard]] constexpr Box joined(const Box& o) const {
    if (empty()) return o;
    if (o.empty()) return *this;
    return {std::min(x0, o.x0), std::min(z0, o.z0), std::max(x1, o.x1), std::max(z1, o.z1)};
  }
  [[nodiscard]] constexpr Box joined(Column c) const { return joined(spanning(c, c)); }
  friend bool operator==(const Box&, const Box&) = default;
};

/// A box of blocks with both corners included.
struct BlockBox {
  BlockPos min;
  BlockPos max;
  [[nodiscard]] static constexpr BlockBox spanning(BlockPos a, BlockPos b) {
    return BlockBox{a, a}.joined(b);
  }
  /// The smallest box that also holds `p`.
  [[nodiscard]] constexpr BlockBox joined(BlockPos p) const {
    return {{std::min(min.x, p.x), std::min(min.y, p.y), std::min(min.z, p.z)},
            {std::max(max.x, p.x), std::max(max.y, p.y), std::max(max.z, p.z)}};
  }
  [[nodiscard]] constexpr bool overlaps(const BlockBox& o) const {
    return footprint().overlaps(o.footprint()) && min.y <= o.max.y && o.min.y <= max.y;
  }
  [[nodiscard]] constexpr Box footprint() const { return {min.x, min.z, max.x, max.z}; }
  [[nodiscard]] constexpr bool contains(BlockPos p) const {
    return footprint().contains(p.column()) && min.y <= p.y && p.y <= max.y;
  }
  friend bool operator==(const BlockBox&, const BlockBox&) = default;
};

/// A world-aligned square of 2^Shift columns a side.
template <int Shift>
struct SquarePos {
  static constexpr int kSide = 1 << Shift;
  int x = 0;
  int z = 0;
  [[nodiscard]] static constexpr SquarePos of(Column c) { return {c.x >> Shift, c.z >> Shift}; }
  [[nodiscard]] constexpr Column origin() const { return {x * kSide, z * kSide}; }
  [[nodiscard]] constexpr Box box() const {
    return {x * kSide, z * kSide, x * kSide + kSide - 1, z * kSide + kSide - 1};
  }
  friend auto operator<=>(const SquarePos&, const SquarePos&) = default;
};
using CellPos = SquarePos<2>;    // a biome cell
using ChunkPos = SquarePos<4>;   // a chunk
using TilePos = SquarePos<6>;    // a tile of a Grid
using RegionPos = SquarePos<9>;  // a region file

/// Division that rounds down, for a positive divisor.
[[nodiscard]] constexpr int floorDiv(int value, int divisor) {
  return (value >= 0 ? value : value - divisor + 1) / divisor;
}

/// Calls visit(Column) for each column, row by row from the north-west.
template <class Visit>
constexpr void forEachColumn(const Box& box, Visit&& visit) {
  for (int z = box.z0; z <= box.z1; ++z) {
    for (int x = box.x0; x <= box.x1; ++x) visit(Column{x, z});
  }
}

/// Calls visit(BlockPos) for each block, column by column in the same order, from the bottom up.
template <class Visit>
constexpr void forEachBlock(const BlockBox& box, Visit&& visit) {
  forEachColumn(box.footprint(), [&](Column c) {
    for (int y = box.min.y; y <= box.max.y; ++y) visit(BlockPos{c.x, y, c.z});
  });
}

/// Calls visit(Square) for each cell, chunk, tile or region that the box touches, in the same order.
template <class Square, class Visit>
constexpr void forEachSquare(const Box& box, Visit&& visit) {
  if (box.empty()) return;
  const Square first = Square::of(box.northWest());
  const Square last = Square::of(box.southEast());
  forEachColumn({first.x, first.z, last.x, last.z}, [&](Column c) { visit(Square{c.x, c.z}); });
}
}  // namespace seam
