#include <fmt/core.h>

#include <memory>

#include "apps/commands/commands.h"
#include "apps/commands/option_rows.h"
#include "apps/jobs/console.h"
#include "apps/jobs/earlier_jobs.h"
#include "apps/jobs/plan_summary.h"
#include "apps/jobs/preview_job.h"
#include "apps/jobs/side_outputs.h"
#include "apps/jobs/survey_job.h"
#include "apps/jobs/survey_summary.h"
#include "apps/jobs/world_job.h"
#include "libsurvey/error.h"
#include "libsurvey/files.h"
#include "libsurvey/survey_file.h"

namespace seam {
namespace {
namespace fs = std::filesystem;

struct SurveyArguments {
  std::string input;
  std::string output;
  std::string dimension;
  KeepOptions keep;
  PlanOptions plan;
  PlanOutputs outputs;
};

Survey loadSaved(const SurveyArguments& arguments, const Workers& workers) {
  const KeepOptions& keep = arguments.keep;
  if (keep.namesBase() || keep.wear || !keep.area.empty() || !keep.released.empty() ||
      !arguments.dimension.empty()) {
    throw InputError({arguments.input}, "it is a file, and the options that choose land need a world",
                     "give the world's folder, or leave them out to convert a saved survey");
  }
  return readSurvey(arguments.input, workers);
}

Survey readWorld(const SurveyArguments& arguments, const Config& config, const Workers& workers) {
  const World world = openWorld(arguments.input, arguments.dimension);
  warnOfUnfinishedJob(world);
  refuseToWriteInto(world, arguments.output);
  for (const std::string& report : arguments.outputs.reports) refuseToWriteInto(world, report);
  SurveyRequest request = keptBy(arguments.keep, world);
  request.earlier = earlierJobs(world, readHistory(world.root), arguments.keep.released);
  WorldSurvey result = runSurvey(world, std::move(request), config, workers);
  summarise(result);
  return std::move(result.survey);
}

Exit survey(const SurveyArguments& arguments, const Workers& workers) {
  Timings timings;
  const LoadedConfig loaded = loadConfig(arguments.plan);
  std::vector<fs::path> inputs = loaded.files;
  inputs.emplace_back(arguments.input);
  inputs.append_range(arguments.keep.selections);
  refuseToOverwrite(arguments.output, inputs);
  checkPlanOutputs(arguments.outputs, inputs);
  for (const std::string& report : arguments.outputs.reports) {
    if (fs::weakly_canonical(fs::absolute(report)) == fs::weakly_canonical(fs::absolute(arguments.output))) {
      throw InputError({report}, "it is named as both the survey and a report", "give each its own name");
    }
  }
  timings.done("config");

  const Survey survey = isSavedSurvey(arguments.input) ? loadSaved(arguments, workers)
                                                       : readWorld(arguments, loaded.config, workers);
  timings.done("survey");
  for (const fs::path& file : surveyPaths(survey, arguments.output)) refuseToOverwrite(file, inputs);
  std::vector<fs::path> files = writeSurvey(survey, arguments.output, workers);
  timings.done("write");
  if (!arguments.outputs.empty()) {
    const Scene scene = planScene(survey, loaded.config, workers, timings);
    for (fs::path& file : writePlanOutputs(scene, arguments.outputs, workers, timings))
      files.push_back(std::move(file));
    summarise(scene);
  }
  for (const fs::path& file : files) printSummary(fmt::format("wrote {}", file.string()));
  return Exit::Done;
}
}  // namespace

Command surveyCommand() {
  const auto arguments = std::make_shared<SurveyArguments>();
  std::vector<Option> rows{
      {"WORLD", &arguments->input, "FOLDER", "A world, or a saved survey to convert to the other form", true},
      {"-o,--output", &arguments->output, "FILE", "The survey; FILE.json is the JSON form", true},
      dimensionRow(arguments->dimension)};
  appendRows(rows, {keepOptionRows(arguments->keep), planOptionRows(arguments->plan),
                    planOutputRows(arguments->outputs)});
  return {"survey", "Read the land round a base from a world, which is never changed",
          "Examples:\n"
          "  seam survey world --keep-box -48,-32,31,47 -o base.survey\n"
          "  seam survey world --keep-built -o base.survey\n"
          "  seam survey base.survey -o base.json",
          rows, [arguments](const Workers& workers) { return survey(*arguments, workers); }};
}
}  // namespace seam
