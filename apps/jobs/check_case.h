#pragma once
#include <filesystem>
#include <string>
#include <vector>

#include "apps/jobs/check_report.h"
#include "apps/jobs/suite.h"

namespace seam {
struct CaseRun {
  const SuiteCase& test;
  std::filesystem::path out;  // the reports' folder
  std::string folder;         // in it, for this case's pictures
  bool update = false;
};

/// The files that checking may write or remove, but for the golden.
[[nodiscard]] std::vector<std::filesystem::path> outputsOf(const CaseRun& run);

/// Draws the case and compares it with its golden. Bad input is a verdict, not an exception.
[[nodiscard]] CaseResult checkCase(const CaseRun& run, const Workers& workers);
}  // namespace seam
