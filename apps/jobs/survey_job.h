// From a world and the KEEP options to a survey and its summary.
#pragma once
#include <filesystem>
#include <string>
#include <vector>

#include "apps/cli.h"
#include "libplanner/config/config.h"
#include "libworld/survey/world_survey.h"

namespace seam {
struct KeepOptions {
  std::vector<std::string> boxes;
  std::vector<std::string> selections;
  bool built = false;
  bool wear = false;
  std::string area;
  std::vector<std::string> released;

  [[nodiscard]] bool namesBase() const { return !boxes.empty() || !selections.empty() || built; }
};

/// The rows for --keep-box, --keep, --keep-built, --wear, --area and --release, which point into `options`.
[[nodiscard]] std::vector<Option> keepOptionRows(KeepOptions& options);

/// The land that the options name. Throws InputError if they name none.
[[nodiscard]] SurveyRequest keptBy(const KeepOptions& keep, const World& world);
/// With the band, the block classes and the rest that a config gives, and showing progress.
[[nodiscard]] SurveyRequest configured(SurveyRequest request, const Config& config);
/// Logs warnings and damaged chunks.
void logNotes(const ScanNotes& notes);

/// Shows progress, and logs warnings and damaged chunks. Throws InputError.
/// Of the request, only the land to keep and the earlier jobs count: the rest comes from the config.
[[nodiscard]] WorldSurvey runSurvey(const World& world, SurveyRequest request, const Config& config,
                                    const Workers& workers);

/// Whether a command's input is a survey's file, and not a world.
[[nodiscard]] bool isSavedSurvey(const std::filesystem::path& input);
}  // namespace seam
