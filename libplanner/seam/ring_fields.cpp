#include "libplanner/seam/ring_fields.h"

#include "libplanner/field/curves.h"
#include "libplanner/seam/warp.h"

namespace seam {
namespace {
constexpr int kRayStep = 4;
constexpr int kPatchStep = 8;

/// Values at some nodes of a lattice, to be blurred among themselves and a little way past them.
template <std::size_t Count>
class Samples {
 public:
  explicit Samples(const Lattice& lattice) : lattice_(lattice) {
    fields_.fill(std::vector<float>(lattice.size()));
  }

  void add(Lattice::Node node, const std::array<float, Count>& values) {
    for (std::size_t i = 0; i < Count; ++i) fields_[i][node] += values[i];
    ++fields_.back()[node];
  }

  void blurInto(const std::array<std::vector<float>*, Count>& means, int passes, const Workers& workers) {
    workers.parallelFor(fields_.size(), [&](std::size_t i) { lattice_.blur(fields_[i], passes); });
    workers.parallelFor(Count, [&](std::size_t i) {
      std::ranges::transform(fields_[i], fields_.back(), fields_[i].begin(),
                             [](float sum, float weight) { return sum / std::max(weight, 1e-9F); });
      *means[i] = std::move(fields_[i]);
    });
  }

 private:
  const Lattice& lattice_;
  std::array<std::vector<float>, Count + 1> fields_;  // the sums, then the weights
};
}  // namespace

RingFields::RingFields(const Draft& draft, const Edge& edge)
    : rays_(draft.layout, kRayStep),
      patches_(draft.layout, kPatchStep),
      width_(draft.noise("lagoon width", 120)),
      terraces_(draft.noise("terraces", 56)),
      shore_(draft.noise("shore", 44, 2)),
      floor_(draft.noise("floor", 40, 2)),
      channel_(draft.noise("channel", 110)) {
  std::vector<Column> outline;
  outline.reserve(edge.columns().size());
  for (const EdgeColumn& column : edge.columns()) outline.push_back(column.at);
  const std::vector<float> coves = draft.noise("coves", 72, 2).at(outline);

  Samples<3> carried(rays_);
  const auto carry = [&](Lattice::Node node, const EdgeColumn& from) {
    const auto index = static_cast<std::size_t>(&from - edge.columns().data());
    carried.add(node, {from.smoothed, real(std::max(0, from.water - from.local)), coves[index]});
  };
  const float reach = ringReach(draft.config);
  for (const EdgeColumn& column : edge.columns()) carry(rays_.nodeAt(column.at), column);
  rays_.forEachNode(draft.workers, [&](Lattice::Node node) {
    const Column c = rays_.middle(node);
    const Slot slot = draft.layout->slot(c);
    const float distance = draft.plan.distance[slot];
    if (distance > 0 && distance <= reach) carry(node, edge[draft.layout->slot(draft.base[slot].from(c))]);
  });
  carried.blurInto({&edge_, &edgeDepth_, &coves_}, 3, draft.workers);

  Samples<2> nearby(patches_);
  patches_.forEachNode(draft.workers, [&](Lattice::Node node) {
    for (const Column step : {Column{-2, -2}, Column{2, 2}}) {
      const Slot slot = draft.layout->slot(patches_.middle(node) + step);
      if (draft.plan.keep[slot] == Keep::NotGenerated || draft.plan.keep[slot] == Keep::Base) continue;
      nearby.add(node, {real(draft.surface(slot)), ease(3, 9, real(draft.offshore[slot]))});
    }
  });
  nearby.blurInto({&land_, &sea_}, 3, draft.workers);
}

void RingFields::sample(TilePos at, OverTile& out) const {
  rays_.sample(edge_, at, out.edge);
  rays_.sample(edgeDepth_, at, out.edgeDepth);
  rays_.sample(coves_, at, out.coves);
  patches_.sample(land_, at, out.land);
  patches_.sample(sea_, at, out.sea);
  out.width = width_.tile(at);
  out.terraces = terraces_.tile(at);
  out.shore = shore_.tile(at);
  out.floor = floor_.tile(at);
  out.channel = channel_.tile(at);
}
}  // namespace seam
