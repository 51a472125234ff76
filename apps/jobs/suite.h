// The file that lists the cases of `seam check`.
#pragma once
#include <filesystem>
#include <string>
#include <vector>

#include "apps/jobs/comparison.h"
#include "apps/jobs/preview_job.h"

namespace seam {
struct SuiteCase {
  std::string name;
  PreviewOptions preview;  // its picture is the golden
  Allowance allowance;
};

/// The cases, with their paths made relative to the working directory. Throws InputError.
[[nodiscard]] std::vector<SuiteCase> readSuite(const std::filesystem::path& file);
}  // namespace seam
