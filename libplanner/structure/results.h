// Placements, trials and saved regional plans as text. docs/placement.md lists the keys.
#pragma once
#include "libplanner/structure/area_trial.h"

namespace seam {
[[nodiscard]] std::string describe(BlockPos pos);
[[nodiscard]] std::string describe(const Detail::Value& value);

[[nodiscard]] std::string placementJson(const Placement& placement, const BlockTable& blocks);
[[nodiscard]] std::string trialJson(const AreaTrial& trial);

[[nodiscard]] std::string savePlans(const std::deque<RegionalPlan>& plans, const BlockTable& blocks);
/// Throws InputError.
[[nodiscard]] std::deque<RegionalPlan> loadPlans(const Field& document, BlockTable& blocks);
}  // namespace seam
