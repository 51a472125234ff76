#pragma once
#include <string>

#include "apps/cli.h"

namespace seam {
inline constexpr const char* kCheckFolder = "seam-check";

struct CheckOptions {
  std::string suite;
  std::string out;  // empty for kCheckFolder, which is made only if a case fails
  bool update = false;
};

/// Draws each case, compares it with its golden, and writes the reports. Throws InputError for a bad suite.
[[nodiscard]] Exit runCheck(const CheckOptions& options, const Workers& workers);
}  // namespace seam
