#pragma once
#include <filesystem>

#include "libplanner/config/config.h"
#include "libplanner/seam/plan.h"

namespace seam {
/// Writes meta.json and one NumPy array a layer, each over the land's bounds.
void exportPlan(const Land& land, const Plan& plan, const Config& config,
                const std::filesystem::path& folder);
}  // namespace seam
