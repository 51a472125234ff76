#include "apps/jobs/survey_job.h"

#include <fmt/core.h>

#include "apps/jobs/arguments.h"
#include "apps/jobs/console.h"
#include "apps/jobs/earlier_jobs.h"
#include "libsurvey/error.h"
#include "libsurvey/files.h"
#include "libworld/survey/selection.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
void logDamage(const std::vector<std::string>& messages) {
  constexpr std::size_t kMostShown = 20;
  for (std::size_t i = 0; i < messages.size(); ++i) (i < kMostShown ? logWarning : logDetail)(messages[i]);
  if (messages.size() > kMostShown) {
    logWarning(fmt::format("{} more chunks are damaged; --verbose names them", messages.size() - kMostShown));
  }
}
}  // namespace

std::vector<Option> keepOptionRows(KeepOptions& options) {
  return {
      {"--keep-box", &options.boxes, "X0,Z0,X1,Z1", "A base, by two opposite corners in blocks; repeats"},
      {"--keep", &options.selections, "FILE.csv", "A base, as a selection from MCA Selector; repeats"},
      {"--keep-built", &options.built, "", "Take players' builds as the base, with a margin that wears away"},
      {"--wear", &options.wear, "", "Let the unbuilt rim of a named base wear away"},
      {"--area", &options.area, "X0,Z0,X1,Z1", "Mend only this stretch"},
      releaseRow(options.released)};
}

SurveyRequest keptBy(const KeepOptions& keep, const World& world) {
  if (!keep.namesBase()) {
    throw InputError({}, "no base is named", "add --keep-box X0,Z0,X1,Z1, --keep FILE.csv or --keep-built");
  }
  SurveyRequest request{.keepBuilt = keep.built,
                        .wear = keep.wear,
                        .area = keep.area.empty() ? Box{} : parseBox(keep.area, "--area")};
  for (const std::string& box : keep.boxes) request.named.push_back(parseBox(box, "--keep-box"));
  for (const std::string& file : keep.selections) {
    for (const Box& box : readSelection(file, *world.chunks)) request.named.push_back(box);
  }
  return request;
}

SurveyRequest configured(SurveyRequest request, const Config& config) {
  constexpr std::int64_t kTicksAMinute = 20 * 60;
  request.band = config.bandWidth;
  request.livedInTicks = config.livedInMinutes * kTicksAMinute;
  request.classifier = BlockClassifier(config.blockClasses);
  request.showProgress = showProgress;
  return request;
}

void logNotes(const ScanNotes& notes) {
  logDamage(notes.damagedChunks);
  for (const std::string& warning : notes.warnings) logWarning(warning);
}

WorldSurvey runSurvey(const World& world, SurveyRequest request, const Config& config,
                      const Workers& workers) {
  WorldSurvey result = surveyWorld(world, configured(std::move(request), config), workers);
  logNotes(result);
  return result;
}

bool isSavedSurvey(const std::filesystem::path& input) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(input, ignored) && input.filename() != "level.dat";
}
}  // namespace seam
