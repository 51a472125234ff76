#include <climits>
#include <cmath>
#include <numeric>

#include "libplanner/structure/attempt.h"

namespace seam {
namespace {
int nth(std::vector<int> values, std::size_t index) {
  std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(index));
  return values[index];
}

int anchorOf(const Attempt& attempt, const std::vector<int>& candidates) {
  const std::size_t last = candidates.size() - 1;
  switch (attempt.terrain.anchor) {
    case Terrain::Anchor::Requested:
      return attempt.request.at.y;
    case Terrain::Anchor::Minimum:
      return std::ranges::min(candidates);
    case Terrain::Anchor::Maximum:
      return std::ranges::max(candidates);
    case Terrain::Anchor::Mean:
      return roundedDiv(std::reduce(candidates.begin(), candidates.end()),
                        static_cast<int>(candidates.size()));
    case Terrain::Anchor::Percentile:
      return nth(candidates, static_cast<std::size_t>(
                                 std::floor(attempt.terrain.percentile * static_cast<double>(last) + 0.5)));
    case Terrain::Anchor::Center:
      for (std::size_t i = 0; i <= last; ++i) {
        if (attempt.support[i].at == Column{}) return candidates[i];
      }
      [[fallthrough]];
    default:
      return nth(candidates, last / 2);
  }
}
}  // namespace

std::optional<Fit> measureFit(Attempt& attempt) {
  Fit fit;
  fit.candidates.reserve(attempt.support.size());
  IntRange sampled{INT_MAX, INT_MIN};
  for (const SupportCell& cell : attempt.support) {
    const std::optional<int> surface = attempt.surface(cell.at, attempt.terrain.surface);
    if (!surface) {
      attempt.reject(Reason::TerrainUnreadable, cell.at, attempt.originY());
      return std::nullopt;
    }
    sampled = {std::min(sampled.min, *surface), std::max(sampled.max, *surface)};
    fit.candidates.push_back(*surface - cell.y);
  }
  attempt.note("sampledMinimumY", sampled.min);
  attempt.note("sampledMaximumY", sampled.max);
  fit.anchor = anchorOf(attempt, fit.candidates);
  return fit;
}

bool checkFit(Attempt& attempt, const Fit& fit) {
  const auto rejectAt = [&](Reason reason, std::size_t i) {
    return attempt.reject(reason, attempt.support[i].at, fit.candidates[i] + attempt.support[i].y);
  };
  const std::vector<int>& candidates = fit.candidates;
  const auto [lowest, highest] = std::ranges::minmax(candidates);
  const auto firstThat = [&](auto holds) {
    return static_cast<std::size_t>(std::ranges::find_if(candidates, holds) - candidates.begin());
  };
  if (const int top = highest; top - lowest > attempt.terrain.maxSlope) {
    return rejectAt(Reason::TerrainSlope, firstThat([&](int y) { return y == top; }));
  }
  if (highest - lowest > attempt.terrain.maxStep) {
    if (const auto step = findStep(attempt.supportMask, candidates, attempt.terrain.maxStep))
      return rejectAt(Reason::TerrainStep, *step);
  }
  const double ratio = static_cast<double>(std::ranges::count(candidates, fit.anchor)) /
                       static_cast<double>(candidates.size());
  attempt.note("supportRatio", ratio);
  return ratio >= attempt.terrain.requireSupportRatio ||
         rejectAt(Reason::TerrainSupport, firstThat([&](int y) { return y != fit.anchor; }));
}
}  // namespace seam
