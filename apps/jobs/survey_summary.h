#pragma once
#include "libworld/survey/world_survey.h"

namespace seam {
/// Prints each grid's land, what is protected there, and the little things that a fold would clear.
void summarise(const WorldSurvey& result);
}  // namespace seam
