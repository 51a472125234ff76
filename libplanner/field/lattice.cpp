#include "libplanner/field/lattice.h"

#include <bit>

#include "libplanner/field/curves.h"
#include "libsurvey/vectorised.h"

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

std::vector<Column> nodesAround(TilePos at, int step) {
  const int side = kTileSide / step + 2;
  const Column first = at.origin() - Column{step / 2, step / 2};
  std::vector<Column> nodes(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
  auto next = nodes.begin();
  forEachColumn({0, 0, side - 1, side - 1},
                [&](Column node) { *next++ = first + Column{node.x * step, node.z * step}; });
  return nodes;
}

namespace {
void interpolate(std::span<const float> nodes, int step, TileFloats& out) {
  const int side = kTileSide / step + 2;
  std::array<Between, kTileSide> places;
  for (int i = 0; Between& place : places) place = between(step + i++, step);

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
}  // namespace

void interpolateTile(std::span<const float> nodes, int step, TileFloats& out) {
  vectorised([&] { interpolate(nodes, step, out); });
}

Lattice::Lattice(SharedLayout layout, int step)
    : layout_(std::move(layout)),
      stepBits_(std::countr_zero(static_cast<unsigned>(step))),
      sideBits_(std::countr_zero(static_cast<unsigned>(kTileSide / step))),
      neighbours_(size()) {
  const Node side = Node{1} << sideBits_;
  const Node last = side - 1;
  for (Node node = 0; const TilePos tile : layout_->tiles()) {
    std::array<Node, 4> firsts;  // of the tiles beside this one
    std::ranges::transform(kSides, firsts.begin(), [&](Column way) {
      return nodeAt(TilePos{tile.x + way.x, tile.z + way.z}.origin());
    });
    const auto across = [&](std::size_t way, Node within) {
      return firsts[way] == kNoNode ? node : firsts[way] + within;
    };
    for (Node z = 0; z < side; ++z) {
      for (Node x = 0; x < side; ++x, ++node) {
        neighbours_[node] = {
            x > 0 ? node - 1 : across(0, z * side + last), x < last ? node + 1 : across(1, z * side),
            z > 0 ? node - side : across(2, last * side + x), z < last ? node + side : across(3, x)};
      }
    }
  }
}

Column Lattice::middle(Node node) const {
  const Node mask = (Node{1} << sideBits_) - 1;
  const auto offset = [&](Node square) {
    return static_cast<int>((square & mask) << stepBits_) + step() / 2;
  };
  return layout_->tiles()[node >> (2 * sideBits_)].origin() + Column{offset(node), offset(node >> sideBits_)};
}

void Lattice::blur(std::vector<float>& field, int passes) const {
  std::vector<float> blurred(field.size());
  for (; passes > 0; --passes) {
    for (std::size_t node = 0; node < field.size(); ++node) {
      const auto [west, east, north, south] = neighbours_[node];
      blurred[node] = (field[node] + (field[west] + field[east]) + (field[north] + field[south])) * 0.2F;
    }
    field.swap(blurred);
  }
}

void Lattice::sample(std::span<const float> field, TilePos at, TileFloats& out) const {
  const Box box = at.box();
  std::array<float, std::size_t{kMostNodesASide} * kMostNodesASide> nodes;
  std::size_t count = 0;
  for (const Column c : nodesAround(at, step())) {
    Node node = nodeAt(c);
    if (node == kNoNode) node = nodeAt({std::clamp(c.x, box.x0, box.x1), std::clamp(c.z, box.z0, box.z1)});
    nodes[count++] = field[node];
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
