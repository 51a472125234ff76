#include "libplanner/field/lattice.h"

#include <bit>

#include "libplanner/field/curves.h"

namespace seam {
namespace {
constexpr int kMostNodesASide = kTileSide / 2 + 2;

/// Where a column lies between the middles of two squares: the first of them, and its share of the way on.
struct Between {
  int square;
  float share;
};

Between between(int coordinate, int step) {
  const int shifted = coordinate - step / 2;
  return {shifted >> std::countr_zero(static_cast<unsigned>(step)),
          (real(shifted & (step - 1)) + 0.5F) / real(step)};
}
}  // namespace

void interpolateTile(std::span<const float> nodes, int step, TileFloats& out) {
  const int side = kTileSide / step + 2;
  std::array<Between, kTileSide> places;
  for (int i = 0; Between & place : places) place = between(step + i++, step);

  std::array<std::array<float, kTileSide>, kMostNodesASide> rows;
  for (int z = 0; z < side; ++z) {
    const float* row = nodes.data() + z * side;
    std::ranges::transform(places, rows[static_cast<std::size_t>(z)].begin(),
                           [&](Between x) { return mix(row[x.square], row[x.square + 1], x.share); });
  }
  for (std::size_t z = 0; z < kTileSide; ++z) {
    const auto north = static_cast<std::size_t>(places[z].square);
    const float share = places[z].share;
    for (std::size_t x = 0; x < kTileSide; ++x)
      out[z * kTileSide + x] = mix(rows[north][x], rows[north + 1][x], share);
  }
}

Lattice::Lattice(SharedLayout layout, int step)
    : layout_(std::move(layout)),
      stepBits_(std::countr_zero(static_cast<unsigned>(step))),
      sideBits_(std::countr_zero(static_cast<unsigned>(kTileSide / step))) {}

Column Lattice::middle(Node node) const {
  const Node mask = (Node{1} << sideBits_) - 1;
  const auto offset = [&](Node square) {
    return static_cast<int>((square & mask) << stepBits_) + step() / 2;
  };
  return layout_->tiles()[node >> (2 * sideBits_)].origin() + Column{offset(node), offset(node >> sideBits_)};
}

std::array<Lattice::Node, 4> Lattice::neighbours(Node node) const {
  const Node side = Node{1} << sideBits_;
  const Node x = node & (side - 1);
  const Node z = (node >> sideBits_) & (side - 1);
  const auto inNextTile = [&](Column way) {
    const Node found = nodeAt(middle(node) + Column{way.x * step(), way.z * step()});
    return found == kNoNode ? node : found;
  };
  return {x > 0 ? node - 1 : inNextTile(kSides[0]), x < side - 1 ? node + 1 : inNextTile(kSides[1]),
          z > 0 ? node - side : inNextTile(kSides[2]), z < side - 1 ? node + side : inNextTile(kSides[3])};
}

void Lattice::sample(std::span<const float> field, TilePos at, TileFloats& out) const {
  const Box box = at.box();
  std::array<float, std::size_t{kMostNodesASide} * kMostNodesASide> nodes;
  std::size_t count = 0;
  for (int z = box.z0 - step(); z <= box.z1 + 1; z += step()) {
    for (int x = box.x0 - step(); x <= box.x1 + 1; x += step()) {
      Node node = nodeAt({x, z});
      if (node == kNoNode) node = nodeAt({std::clamp(x, box.x0, box.x1), std::clamp(z, box.z0, box.z1)});
      nodes[count++] = field[node];
    }
  }
  interpolateTile({nodes.data(), count}, step(), out);
}

float Lattice::sample(std::span<const float> field, Column c) const {
  const Between x = between(c.x, step());
  const Between z = between(c.z, step());
  const auto corner = [&](int east, int south) {
    const Node node = nodeAt({(x.square + east) * step(), (z.square + south) * step()});
    return field[node == kNoNode ? nodeAt(c) : node];
  };
  return mix(mix(corner(0, 0), corner(1, 0), x.share), mix(corner(0, 1), corner(1, 1), x.share), z.share);
}
}  // namespace seam
