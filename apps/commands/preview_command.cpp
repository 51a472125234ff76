#include <memory>

#include "apps/commands/commands.h"
#include "apps/commands/option_rows.h"
#include "apps/jobs/preview_job.h"
#include "apps/jobs/watch_job.h"
#include "apps/jobs/world_picture.h"
#include "libsurvey/survey_file.h"

namespace seam {
namespace {
Exit preview(const PreviewOptions& options, const Workers& workers) {
  if (namesWorld(options.survey)) {
    previewWorld(options, workers);
    return Exit::Done;
  }
  if (!options.dimension.empty())
    throw InputError({"--dimension"}, "a survey is of one dimension already",
                     "leave it out, or give a world");
  if (options.watch) watchPreview(options, workers);
  Timings timings;
  const Survey survey = readSurvey(options.survey, workers);
  timings.done("read");
  const LoadedConfig loaded = loadConfig(options.plan);
  timings.done("config");
  runPreview(options, survey, loaded, workers, timings);
  return Exit::Done;
}
}  // namespace

Command previewCommand() {
  const auto options = std::make_shared<PreviewOptions>();
  std::vector<Option> rows{
      {"SURVEY", &options->survey, "FILE",
       "What `seam survey` or `seam synth` saved; or a world, for --view iso", true},
      {"-o,--output", &options->picture, "FILE", "The picture; the default is plan.png"}};
  appendRows(
      rows, {viewOptionRows(options->view), planOptionRows(options->plan), planOutputRows(options->outputs)});
  rows.push_back({"--probe", &options->probes, "X,Z", "Print what each step decided for a column; repeats"});
  rows.push_back(
      {"--watch", &options->watch, "", "Draw again whenever a config, a ruin piece or the survey is saved"});
  rows.push_back({"--dimension", &options->dimension, "ID", "Of a world; the default is the overworld"});
  return {"preview", "Plan the seam for a survey and draw it",
          "Examples:\n"
          "  seam preview base.survey --style gorge -o gorge.png\n"
          "  seam preview base.survey --view iso --from nw --crop -60,-60,60,60\n"
          "  seam preview world --view iso --crop -60,-60,60,60\n"
          "  seam preview base.survey --probe 12,-40 --report plan.html",
          rows, [options](const Workers& workers) { return preview(*options, workers); }};
}
}  // namespace seam
