#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "libplanner/field/tiles.h"

namespace seam {
/// The middles of the step x step squares of a tile and one square round it, row by row.
[[nodiscard]] std::vector<Column> nodesAround(TilePos at, int step);

/// Fills a tile, bilinearly, from a value for each of nodesAround.
void interpolateTile(std::span<const float> nodes, int step, TileFloats& out);

/// One node for each step x step square of a layout, for fields that change slowly.
class Lattice {
 public:
  using Node = std::uint32_t;
  static constexpr Node kNoNode = ~Node{0};

  /// `step` is a power of two from 2 to kTileSide.
  Lattice(SharedLayout layout, int step);

  [[nodiscard]] std::size_t size() const { return layout_->size() << (2 * sideBits_); }
  [[nodiscard]] int step() const { return 1 << stepBits_; }

  /// Calls visit(Node) for each, on every thread.
  template <class Visit>
  void forEachNode(const Workers& workers, Visit visit) const {
    workers.parallelFor(layout_->size(), [&](std::size_t tile) {
      for (std::size_t node = tile << (2 * sideBits_); node < (tile + 1) << (2 * sideBits_); ++node)
        visit(static_cast<Node>(node));
    });
  }

  /// The node whose square holds the column, or kNoNode.
  [[nodiscard]] Node nodeAt(Column c) const {
    const std::size_t tile = layout_->find(TilePos::of(c));
    if (tile == layout_->outside()) return kNoNode;
    const int within =
        ((c.z & (kTileSide - 1)) >> stepBits_ << sideBits_) + ((c.x & (kTileSide - 1)) >> stepBits_);
    return static_cast<Node>(tile << (2 * sideBits_)) + static_cast<Node>(within);
  }
  [[nodiscard]] Column middle(Node node) const;
  /// To the west, east, north and south; the node itself where the layout ends.
  [[nodiscard]] const std::array<Node, 4>& neighbours(Node node) const { return neighbours_[node]; }

  /// Each pass sets a node to the mean of itself and its neighbours.
  void blur(std::vector<float>& field, int passes) const;

  /// A field's value at every column of a tile.
  void sample(std::span<const float> field, TilePos at, TileFloats& out) const;
  /// Its value at one column of the layout, the same but for rounding.
  [[nodiscard]] float sample(std::span<const float> field, Column c) const;

 private:
  SharedLayout layout_;
  int stepBits_;
  int sideBits_;  // a tile is 2^sideBits_ nodes a side
  std::vector<std::array<Node, 4>> neighbours_;
};
}  // namespace seam
