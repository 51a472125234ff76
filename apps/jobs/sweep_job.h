#pragma once
#include <string>
#include <vector>

#include "apps/jobs/preview_job.h"

namespace seam {
struct SweepOptions {
  std::string survey;
  std::string sheet = "sheet.png";
  std::vector<std::string> varied;  // KEY=A,B,C: the first across the sheet, the second down it
  PlanOptions plan;
  ViewOptions view;
  PlanOutputs outputs;  // written for each tile, numbered
};

/// Plans the survey for each value or pair of values, and writes the sheet. Throws InputError.
void runSweep(const SweepOptions& options, const Workers& workers);
}  // namespace seam
