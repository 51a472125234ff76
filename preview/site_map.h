#pragma once
#include "libplanner/structure/area_trial.h"
#include "libsurvey/workers.h"
#include "preview/image.h"

namespace seam {
/// The trial's area from above, with each try coloured by its outcome.
[[nodiscard]] Image drawSiteMap(const AreaTrial& trial, const BlockView& world, const std::string& subtitle,
                                const Workers& workers);
}  // namespace seam
