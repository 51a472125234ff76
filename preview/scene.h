#pragma once
#include <string>
#include <vector>

#include "libplanner/config/config.h"
#include "libplanner/seam/plan.h"
#include "libsurvey/error.h"
#include "preview/figures.h"

namespace seam {
/// One grid of a survey, and its plan.
struct PlannedLand {
  const Land& land;
  Plan plan;
  Ruins ruins;
  Figures figures;

  [[nodiscard]] Landscape landscape() const { return {land, plan}; }
};

/// Everything that pictures and reports are made from. It points into a Survey, which must outlive it.
struct Scene {
  Config config;
  std::vector<PlannedLand> lands;
  Figures figures;  // of them all
};

/// The error for a place that a flag names and that no grid has.
[[nodiscard]] InputError outsideOf(const Scene& scene, const std::string& flag, std::string_view what);
}  // namespace seam
