#include <memory>

#include "apps/commands/commands.h"
#include "apps/commands/option_rows.h"
#include "apps/jobs/earlier_jobs.h"
#include "apps/jobs/fold_job.h"
#include "apps/jobs/survey_job.h"

namespace seam {
namespace {
struct FoldArguments {
  std::string world;
  std::string dimension;
  KeepOptions keep;
  JobOptions job;
  FoldOptions fold;
};

Exit foldWorld(const FoldArguments& arguments, const Workers& workers) {
  Timings timings;
  const std::vector<std::string>& selections = arguments.keep.selections;
  const FoldSettings settings =
      loadFoldSettings(arguments.fold, arguments.job, {selections.begin(), selections.end()});
  WorldJob job(JobKind::Fold, arguments.world, arguments.dimension, arguments.job, workers);
  timings.done("open");
  SurveyRequest request = keptBy(arguments.keep, job.world());
  request.earlier = earlierJobs(job.world(), job.history(), arguments.keep.released);
  const Fold fold = stageFold(job, std::move(request), settings, workers, timings);
  finishFold(job, fold, settings, arguments.job, workers, timings);
  return Exit::Done;
}
}  // namespace

Command foldCommand() {
  const auto arguments = std::make_shared<FoldArguments>();
  std::vector<Option> rows{
      {"WORLD", &arguments->world, "FOLDER", "The world to change; close the game first", true},
      dimensionRow(arguments->dimension)};
  appendRows(rows, {keepOptionRows(arguments->keep), jobOptionRows(arguments->job),
                    jobOutputRows(arguments->job), foldOptionRows(arguments->fold)});
  return {"fold", "Build the seam round a base, in a way that can be undone",
          "Examples:\n"
          "  seam fold world --keep-box -48,-32,31,47 --dry-run -o plan.png\n"
          "  seam fold world --keep-box -48,-32,31,47 --name home\n"
          "  seam fold world --keep-box -48,-32,31,47 --name home --redo --style slope",
          rows, [arguments](const Workers& workers) { return foldWorld(*arguments, workers); }};
}
}  // namespace seam
