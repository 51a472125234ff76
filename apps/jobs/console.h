// What the user reads. Results go to stdout; logs and progress go to stderr.
#pragma once
#include <string>
#include <string_view>

#include "libsurvey/workers.h"

namespace seam {
enum class Verbosity { Quiet, Normal, Verbose };
void setUpConsole(Verbosity verbosity);

/// A line of output that was asked for, such as JSON. Always printed.
void printResult(std::string_view line);
/// A line that sums up the work. --quiet drops it.
void printSummary(std::string_view line);

void logError(std::string_view message);
void logWarning(std::string_view message);
void logNote(std::string_view message);
/// Shown with --verbose.
void logDetail(std::string_view message);

/// Shows how far `what` has come, once it has taken long enough for the user to wonder.
[[nodiscard]] Progress showProgress(std::string what);
}  // namespace seam
