#pragma once
#include <string>

#include "libplanner/config/config.h"
#include "libplanner/seam/plan.h"

namespace seam::test {
/// The first hard rule that the plan breaks, and where; "" if it keeps them all.
[[nodiscard]] std::string brokenRule(const Land& land, const Plan& plan, const Config& config);
}  // namespace seam::test
