#pragma once
#include "libplanner/noise/dice.h"
#include "libsurvey/survey.h"

namespace seam {
/// The place of a name in one of a Land's lists; it is added if need be.
[[nodiscard]] std::uint16_t nameNumber(std::vector<std::string>& names, const std::string& name);

/// Builds houses and fields on the dry, level parts of the base, and paths between them.
void settleBase(Land& land, Dice dice);
}  // namespace seam
