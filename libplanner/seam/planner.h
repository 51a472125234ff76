#pragma once
#include <functional>
#include <string_view>

#include "libplanner/config/config.h"
#include "libplanner/seam/plan.h"
#include "libsurvey/workers.h"

namespace seam {
/// How far below reshaped ground a fold lays soil, and so clears little things.
inline constexpr int kWorkedDepth = 3;

struct ForestKinds;

/// Told the name of each step as it ends, so that the caller can time it.
using StepDone = std::function<void(std::string_view step)>;

/// Lays out the seam round the land's bases. With no base, the plan changes nothing.
/// `forest` is the config's seamMix, as the caller has loaded it.
[[nodiscard]] Plan planSeam(const Land& land, const Config& config, const Workers& workers,
                            const StepDone& stepDone = {}, const ForestKinds* forest = nullptr);
}  // namespace seam
