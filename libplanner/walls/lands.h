// Groups chunks into lands that were generated together. A frontier is a closed line, so the evidence of all
// its length decides, even where the two sides happen to agree.
#pragma once
#include <cstdint>
#include <vector>

#include "libplanner/walls/borders.h"

namespace seam {
/// For each chunk, a number that it shares with the rest of its land.
using LandNumbers = std::vector<std::uint32_t>;

/// Two lands stay apart if the borders between them add up to this.
inline constexpr Evidence kLeastFrontier = 24 * kOneNat;

/// Average-linkage clustering: the two groups whose borders look the most natural in the mean join first.
[[nodiscard]] LandNumbers groupLands(const ChunkGraph& graph);

/// The same, but all join that can without a border that is `barred` ending up inside a group.
[[nodiscard]] LandNumbers groupSides(const ChunkGraph& graph, const std::vector<bool>& barred);
}  // namespace seam
