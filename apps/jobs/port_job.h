// Brings a base and a margin from one world into another, and folds the seam, as one job.
#pragma once
#include <optional>
#include <string>

#include "apps/jobs/fold_job.h"
#include "apps/jobs/survey_job.h"

namespace seam {
struct PortOptions {
  std::string old;
  std::string fresh;
  std::string dimension;
  std::string margin = "agree";
  std::optional<int> reach;
  std::string selection;
  bool noFold = false;
  bool json = false;
  KeepOptions keep;
  JobOptions job;
  FoldOptions fold;
};

/// All that `seam port` does. Throws InputError, with the new world unchanged.
void runPort(const PortOptions& options, const Workers& workers);
}  // namespace seam
