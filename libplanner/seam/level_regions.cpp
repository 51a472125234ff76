#include "libplanner/seam/level_regions.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <queue>

namespace seam {
namespace {
struct Offer {
  double price;  // what joining adds to the cost, as a share of the dam that it saves
  std::size_t size;
  std::size_t a;
  std::size_t b;
  friend auto operator<=>(const Offer&, const Offer&) = default;
};

std::size_t cheapest(const std::vector<std::int64_t>& costs) {
  return static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
}

class Regions {
 public:
  Regions(std::vector<EdgeStretch> stretches, std::span<const Height> candidates)
      : candidates_(candidates),
        regions_(std::move(stretches)),
        joinedTo_(regions_.size()),
        sizes_(regions_.size(), 1) {
    std::iota(joinedTo_.begin(), joinedTo_.end(), 0);
    for (std::size_t a = 0; a < regions_.size(); ++a) offerJoins(a);
  }

  void joinWhileItPays() {
    while (!offers_.empty()) {
      const Offer offer = offers_.top();
      offers_.pop();
      // Regions only grow, so an offer stands if both are still the size that it was made for.
      const bool alive = joinedTo_[offer.a] == offer.a && joinedTo_[offer.b] == offer.b;
      if (alive && sizes_[offer.a] + sizes_[offer.b] == offer.size) join(offer.a, offer.b);
    }
  }

  [[nodiscard]] std::size_t choiceFor(std::size_t stretch) const {
    while (joinedTo_[stretch] != stretch) stretch = joinedTo_[stretch];
    return cheapest(regions_[stretch].costs);
  }

 private:
  void offerJoins(std::size_t a) {
    constexpr int kEyesore = 10;  // any dam costs as if it were this much higher
    const std::vector<std::int64_t>& ours = regions_[a].costs;
    const std::size_t ourChoice = cheapest(ours);
    for (const auto& [b, costPerBlock] : regions_[a].dams) {
      const std::vector<std::int64_t>& theirs = regions_[b].costs;
      std::int64_t shared = std::numeric_limits<std::int64_t>::max();
      for (std::size_t i = 0; i < ours.size(); ++i) shared = std::min(shared, ours[i] + theirs[i]);
      const std::size_t theirChoice = cheapest(theirs);
      const std::int64_t added = shared - ours[ourChoice] - theirs[theirChoice];
      const std::int64_t dam =
          costPerBlock * (kEyesore + std::abs(candidates_[ourChoice] - candidates_[theirChoice]));
      if (added < dam) {
        offers_.push({static_cast<double>(added) / static_cast<double>(dam), sizes_[a] + sizes_[b], a, b});
      }
    }
  }

  void join(std::size_t a, std::size_t b) {
    if (sizes_[a] < sizes_[b]) std::swap(a, b);
    const EdgeStretch gone = std::move(regions_[b]);
    EdgeStretch& kept = regions_[a];
    std::ranges::transform(kept.costs, gone.costs, kept.costs.begin(), std::plus());
    for (const auto& [other, dam] : gone.dams) {
      regions_[other].dams.erase(b);
      if (other != a) regions_[other].dams[a] = kept.dams[other] += dam;
    }
    joinedTo_[b] = a;
    sizes_[a] += sizes_[b];
    offerJoins(a);
  }

  std::span<const Height> candidates_;
  std::vector<EdgeStretch> regions_;
  std::vector<std::size_t> joinedTo_;
  std::vector<std::size_t> sizes_;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers_;
};
}  // namespace

std::vector<std::size_t> shareLevels(std::vector<EdgeStretch> stretches, std::span<const Height> candidates) {
  std::vector<std::size_t> choices(stretches.size());
  Regions regions(std::move(stretches), candidates);
  regions.joinWhileItPays();
  for (std::size_t i = 0; i < choices.size(); ++i) choices[i] = regions.choiceFor(i);
  return choices;
}
}  // namespace seam
