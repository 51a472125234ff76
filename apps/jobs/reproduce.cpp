#include "apps/jobs/reproduce.h"

#include <fmt/core.h>

#include <iterator>
#include <ranges>
#include <sstream>

#include "apps/jobs/console.h"
#include "apps/jobs/option_values.h"
#include "libsurvey/survey_file.h"

namespace seam {
namespace {
Look lookOfFlags(const std::string& flags) {
  ViewOptions options;
  const std::vector<Option> rows = viewOptionRows(options);
  std::istringstream words(flags);
  for (std::string flag; words >> flag;) {
    const Option* option = flag.starts_with("--") ? findOption(rows, flag.substr(2)) : nullptr;
    if (!option) {
      throw InputError({"-c"}, "the picture's view has an option that this release lacks",
                       "choose a view with --view");
    }
    std::string value = "true";
    if (!std::holds_alternative<bool*>(option->target)) words >> value;
    giveValue(*option, value, {"-c"});
  }
  return parseLook(options);
}
}  // namespace

PictureRecord recordOf(const Survey& survey, const Config& config, const Look& look, const Workers& workers) {
  return {config, fmt::format("{:016x}", hashSurvey(survey, workers)), std::to_string(kPlannerVersion),
          flagsOf(look)};
}

std::vector<PngChunk> pictureChunks(const PictureRecord& record, const Scene& scene,
                                    const PicturePlace& place, PlanDetail detail, const Workers& workers) {
  std::vector<PngChunk> chunks = recordChunks(record, place.file);
  const std::span lands(scene.lands);
  for (const PlannedLand& planned : place.count == lands.size() ? lands.subspan(place.index, 1) : lands) {
    chunks.append_range(planChunks(planned, detail, workers) | std::views::as_rvalue);
  }
  return chunks;
}

Look chooseLook(const ViewOptions& options, const LoadedConfig& loaded) {
  return loaded.picture && options == ViewOptions{} ? lookOfFlags(loaded.picture->view) : parseLook(options);
}

void warnIfOriginsDiffer(const LoadedConfig& loaded, const Survey& survey, const Workers& workers) {
  if (!loaded.picture) return;
  const PictureRecord now = recordOf(survey, loaded.config, {}, workers);
  if (now.surveyHash != loaded.picture->surveyHash) {
    logWarning("the picture given with -c was drawn from another survey, so this one will differ from it");
  }
  if (now.planner != loaded.picture->planner) {
    logWarning(
        "the picture given with -c was drawn by another version of the planner, so this one may differ from "
        "it");
  }
}
}  // namespace seam
