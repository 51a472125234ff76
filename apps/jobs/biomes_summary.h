#pragma once
#include "libplanner/biome/range_report.h"

namespace seam {
/// Prints each biome's share, the density's spread, and what is amiss with the ranges.
void summariseBiomes(const WorldStructure& structure, const RangeReport& report);

/// The same and more, as one line of JSON.
[[nodiscard]] std::string biomesJson(const WorldStructure& structure, const RangeReport& report,
                                     std::int64_t seed);
}  // namespace seam
