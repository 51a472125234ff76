#pragma once
#include <cstdint>
#include <map>
#include <vector>

namespace seam {
/// A stretch of the ring that must have one water level.
struct Stretch {
  std::vector<std::int64_t> costs;           // of each candidate level
  std::map<std::size_t, std::int64_t> dams;  // the cost of a dam towards each neighbouring stretch
};

/// Chooses a candidate for each stretch. Neighbours are joined, cheapest first, for as long as sharing a
/// level costs less than the dam between them: a greedy answer to the Potts model.
[[nodiscard]] std::vector<std::size_t> shareLevels(std::vector<Stretch> stretches);
}  // namespace seam
