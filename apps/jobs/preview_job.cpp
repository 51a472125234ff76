#include "apps/jobs/preview_job.h"

#include <fmt/format.h>

#include "apps/jobs/arguments.h"
#include "apps/jobs/plan_export.h"
#include "apps/jobs/plan_summary.h"
#include "apps/jobs/reproduce.h"
#include "apps/jobs/ruin_pieces.h"
#include "apps/jobs/seam_mix.h"
#include "libplanner/seam/planner.h"
#include "libsurvey/error.h"
#include "libsurvey/files.h"
#include "preview/report/html_report.h"
#include "preview/report/json_report.h"
#include "preview/report/probe.h"

namespace seam {
namespace {
namespace fs = std::filesystem;

std::vector<std::string> probeAll(const Scene& scene, const std::vector<Column>& columns) {
  std::vector<std::string> answers;
  answers.reserve(columns.size());
  for (const Column column : columns) answers.push_back(probe(scene, column));
  return answers;
}

StageTimes stageTimes(const Timings& timings) {
  StageTimes times;
  for (const auto& [name, milliseconds] : timings.stages()) times[name] = milliseconds;
  return times;
}
}  // namespace

void checkPictureName(const std::string& name) {
  if (extensionOf(name).empty() || extensionOf(name) == ".png") return;
  throw InputError({"-o"}, fmt::format("\"{}\" is not a PNG file's name", name), "end the name in .png");
}

Scene planScene(const Survey& survey, const Config& config, const Workers& workers, Timings& timings,
                const Progress& progress) {
  constexpr std::size_t kUsualSteps = 10;
  Scene scene{config};
  const RuinSet pieces = loadRuinPieces(config, workers);
  timings.done("ruin pieces");
  const std::shared_ptr<const ForestKinds> forest = loadSeamMix(config);
  scene.lands.reserve(survey.lands.size());
  for (const Land& land : survey.lands) {
    std::size_t steps = 0;
    const auto stepDone = [&](std::string_view step) {
      timings.done(step);
      if (progress)
        progress(scene.lands.size() * kUsualSteps + std::min(++steps, kUsualSteps - 1),
                 survey.lands.size() * kUsualSteps);
    };
    Plan plan = planSeam(land, config, workers, stepDone, forest.get());
    Ruins ruins = placeRuins(land, plan, pieces, config, workers);
    timings.done("ruins");
    Figures figures = measure(land, plan, ruins, workers);
    scene.figures += figures;
    scene.lands.push_back({land, std::move(plan), std::move(ruins), std::move(figures)});
    timings.done("figures");
  }
  return scene;
}

std::vector<fs::path> writePictures(const std::vector<Image>& images, const fs::path& path,
                                    const Survey& survey, const Scene& scene, const Look& look,
                                    const Workers& workers) {
  const PictureRecord record = recordOf(survey, scene.config, look, workers);
  std::vector<fs::path> files;
  for (const Image& image : images) {
    const PicturePlace place{numbered(path, files.size(), images.size()), files.size(), images.size()};
    writePng(place.file, image, workers, pictureChunks(record, scene, place, PlanDetail::Zones, workers));
    files.push_back(place.file);
  }
  return files;
}

std::vector<Option> planOutputRows(PlanOutputs& outputs) {
  return {{"--export", &outputs.exportFolder, "DIR", "Write the plan's layers as NumPy arrays"},
          {"--report", &outputs.reports, "FILE",
           "Write the figures (.json) or a page to explore (.html); repeats"}};
}

void checkPlanOutputs(const PlanOutputs& outputs, const std::vector<fs::path>& inputs) {
  if (std::error_code unknown; fs::is_regular_file(outputs.exportFolder, unknown))
    throw InputError({outputs.exportFolder}, "it is a file, and --export writes a folder",
                     "give another name");
  for (const fs::path& input : inputs) {
    const bool exported = input.filename() == "meta.json" || extensionOf(input) == ".npy";
    if (exported && !outputs.exportFolder.empty())
      refuseToOverwrite(outputs.exportFolder / input.filename(), inputs);
  }
  for (const std::string& report : outputs.reports) {
    refuseToOverwrite(report, inputs);
    if (extensionOf(report) != ".json" && extensionOf(report) != ".html") {
      throw InputError({"--report"}, fmt::format("\"{}\" names no kind of report", report),
                       "end the name in .json or .html");
    }
  }
}

std::vector<fs::path> writePlanOutputs(const Scene& scene, const PlanOutputs& outputs, const Workers& workers,
                                       Timings& timings) {
  std::vector<fs::path> files;
  for (std::size_t i = 0; i < scene.lands.size() && !outputs.exportFolder.empty(); ++i) {
    files.push_back(numbered((fs::path(outputs.exportFolder) / "").parent_path(), i, scene.lands.size()));
    exportPlan(scene.lands[i].land, scene.lands[i].plan, scene.config, files.back());
    timings.done("export");
  }
  for (const std::string& report : outputs.reports) {
    writeFile(report, extensionOf(report) == ".html" ? htmlReport(scene, workers)
                                                     : jsonReport(scene, stageTimes(timings)));
    files.emplace_back(report);
    timings.done("report");
  }
  return files;
}

void runPreview(const PreviewOptions& options, const Survey& survey, const LoadedConfig& loaded,
                const Workers& workers, Timings& timings) {
  const Look look = chooseLook(options.view, loaded);
  std::vector<Column> probes;
  probes.reserve(options.probes.size());
  for (const std::string& text : options.probes) probes.push_back(parseColumn(text, "--probe"));
  std::vector<fs::path> inputs = loaded.files;
  inputs.emplace_back(options.survey);
  checkPlanOutputs(options.outputs, inputs);
  refuseToOverwrite(options.picture, inputs);
  checkPictureName(options.picture);

  const Scene scene = planScene(survey, loaded.config, workers, timings, showProgress("planning"));
  const std::vector<std::string> answers = probeAll(scene, probes);
  const std::vector<Image> images = drawScene(scene, look, workers);
  timings.done("draw");
  for (std::size_t i = 0; i < images.size(); ++i)
    refuseToOverwrite(numbered(options.picture, i, images.size()), inputs);
  std::vector<fs::path> files = writePictures(images, options.picture, survey, scene, look, workers);
  timings.done("write");
  for (fs::path& file : writePlanOutputs(scene, options.outputs, workers, timings))
    files.push_back(std::move(file));

  warnIfOriginsDiffer(loaded, survey, workers);
  summarise(scene);
  for (const std::string& answer : answers) printResult(answer);
  for (const fs::path& file : files) printSummary(fmt::format("wrote {}", file.string()));
}
}  // namespace seam
