#include "libplanner/field/membrane.h"

#include "libplanner/field/curves.h"

namespace seam {
namespace {
using Node = Lattice::Node;

/// Sets each node that has pins to their mean, then relaxes the others.
void relax(const Lattice& lattice, std::span<const Pin> pins, int sweeps, std::vector<float>& values) {
  std::vector<float> counts(lattice.size());
  for (const Pin& pin : pins) {
    const Node node = lattice.nodeAt(pin.at);
    values[node] = mix(values[node], pin.value, 1 / ++counts[node]);
  }
  // Chequerboard order: no node waits for the one before it, and no direction is favoured.
  std::array<std::vector<Node>, 2> colours;
  const auto side = static_cast<Node>(kTileSide / lattice.step());
  for (Node node = 0; node < lattice.size(); ++node) {
    const bool odd = ((node & 1) != 0) != ((node & side) != 0);
    if (counts[node] == 0) colours[odd ? 1 : 0].push_back(node);
  }
  for (int sweep = 0; sweep < 2 * sweeps; ++sweep) {
    for (const Node node : colours[static_cast<std::size_t>(sweep % 2)]) {
      const auto [west, east, north, south] = lattice.neighbours(node);
      values[node] = ((values[west] + values[east]) + (values[north] + values[south])) / 4;
    }
  }
}

constexpr int kTautReach = 7;
constexpr int kKernelSide = 2 * kTautReach + 1;

/// Shepard's weights, which fall to nothing at kTautReach.
constexpr auto kKernel = [] {
  std::array<float, std::size_t{kKernelSide} * kKernelSide> weights{};
  std::size_t i = 0;
  forEachColumn(around({0, 0}, kTautReach), [&](Column step) {
    const float excess = 1 / std::max(real(squaredLength(step)), 0.25F) - 1 / real(kTautReach * kTautReach);
    weights[i++] = excess > 0 ? excess * excess : 0;
  });
  return weights;
}();
}  // namespace

Membrane::Membrane(const SharedLayout& layout, std::span<const Pin> pins, int step)
    : layout_(layout), lattice_(layout, kTileSide / 2), values_(lattice_.size()), misses_(layout->size()) {
  constexpr int kCoarsestSweeps = 40;
  constexpr int kFinerSweeps = 6;
  relax(lattice_, pins, kCoarsestSweeps, values_);
  while (lattice_.step() > step) {
    Lattice finer(layout, lattice_.step() / 2);
    std::vector<float> refined(finer.size());
    for (Node node = 0; node < refined.size(); ++node)
      refined[node] = values_[lattice_.nodeAt(finer.middle(node))];
    relax(finer, pins, kFinerSweeps, refined);
    lattice_ = std::move(finer);
    values_ = std::move(refined);
  }
  for (const Pin& pin : pins) {
    misses_[layout->find(TilePos::of(pin.at))].push_back(
        {pin.at, pin.value - lattice_.sample(values_, pin.at)});
  }
}

void Membrane::sampleTaut(TilePos at, TileFloats& out) const {
  constexpr float kSlack = 0.02F;  // the weight of "no correction"
  sample(at, out);
  const Box box = at.box();
  std::vector<Pin> near;
  forEachSquare<TilePos>(box.grown(kTautReach), [&](TilePos tile) {
    if (!layout_->has(tile)) return;
    std::ranges::copy_if(misses_[layout_->find(tile)], std::back_inserter(near),
                         [&](const Pin& miss) { return box.grown(kTautReach).contains(miss.at); });
  });
  if (near.empty()) return;
  TileFloats sums{};
  TileFloats weights{};
  for (const Pin miss : near) {
    const Box reach = around(miss.at, kTautReach);
    const Box part = reach.clippedTo(box);
    for (int z = part.z0; z <= part.z1; ++z) {
      const float* kernel = kKernel.data() + (z - reach.z0) * kKernelSide + part.x0 - reach.x0;
      const std::size_t first = TileLayout::withinTile({part.x0, z});
      for (std::size_t i = 0; i < static_cast<std::size_t>(part.width()); ++i) {
        sums[first + i] += kernel[i] * miss.value;
        weights[first + i] += kernel[i];
      }
    }
  }
  for (std::size_t i = 0; i < kTileArea; ++i) out[i] += sums[i] / (weights[i] + kSlack);
}
}  // namespace seam
