#pragma once
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "libsurvey/coords.h"

namespace seam {
/// A stretch of the ring that must have one water level.
struct EdgeStretch {
  std::vector<std::int64_t> costs;  // of each candidate level
  std::map<std::size_t, std::int64_t>
      dams;  // towards each neighbouring stretch, a dam's cost per block of height
};

/// Chooses a candidate for each stretch. Neighbours are joined, cheapest first, for as long as sharing a
/// level costs less than the dam between them: a greedy answer to the Potts model.
[[nodiscard]] std::vector<std::size_t> shareLevels(std::vector<EdgeStretch> stretches,
                                                   std::span<const Height> candidates);
}  // namespace seam
