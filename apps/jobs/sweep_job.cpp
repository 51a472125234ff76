#include "apps/jobs/sweep_job.h"

#include <fmt/format.h>

#include <atomic>

#include "apps/jobs/reproduce.h"
#include "apps/jobs/sweep_axes.h"
#include "libplanner/config/knob_values.h"
#include "libsurvey/files.h"
#include "libsurvey/survey_file.h"
#include "preview/contact_sheet.h"

namespace seam {
namespace {
namespace fs = std::filesystem;

/// A thread to each plan wastes least, as even the serial steps then overlap. Plans left over from whole
/// rounds, and those too large to hold several of, share the threads instead.
void forEachPlan(std::size_t count, const Survey& survey, const Workers& workers,
                 const std::function<void(std::size_t)>& job) {
  constexpr std::size_t kMostTilesAtOnce = 8192;
  std::size_t tiles = 0;
  for (const Land& land : survey.lands) tiles += land.layout().size();
  const auto threads = static_cast<std::size_t>(workers.threads());
  const std::size_t leftOver = 2 * (count % threads) > threads ? 0 : count % threads;
  const std::size_t sideBySide = tiles * std::min(threads, count) > kMostTilesAtOnce ? 0 : count - leftOver;
  workers.parallelFor(sideBySide, job);
  for (std::size_t index = sideBySide; index < count; ++index) job(index);
}

PlanOutputs numberedOutputs(PlanOutputs outputs, std::size_t index, std::size_t count) {
  if (!outputs.exportFolder.empty())
    outputs.exportFolder = numbered(outputs.exportFolder, index, count).string();
  for (std::string& report : outputs.reports) report = numbered(report, index, count).string();
  return outputs;
}

void checkOutputs(const SweepOptions& options, const LoadedConfig& loaded, const Variants& variants) {
  std::vector<fs::path> inputs = loaded.files;
  inputs.emplace_back(options.survey);
  for (const Variant& variant : variants.all) {
    for (const auto& [name, file] : variant.config.ruinPieces) inputs.emplace_back(file);
  }
  refuseToOverwrite(options.sheet, inputs);
  for (std::size_t i = 0; i < variants.all.size(); ++i)
    checkPlanOutputs(numberedOutputs(options.outputs, i, variants.all.size()), inputs);
}

/// The style and seed, unless they vary.
std::string subtitleOf(const Config& config, const Variants& variants) {
  std::vector<std::string> parts;
  for (const std::string key : {"style", "seed"}) {
    if (!std::ranges::contains(variants.keys, key))
      parts.push_back(key + ' ' + knobText(config, *findKnob(key)));
  }
  return fmt::to_string(fmt::join(parts, "  ·  "));
}
}  // namespace

void runSweep(const SweepOptions& options, const Workers& workers) {
  Timings timings;
  const Look look = parseLook(options.view);
  const LoadedConfig loaded = loadConfig(options.plan);
  const Variants variants = variantsOf(loaded, options.varied);
  checkOutputs(options, loaded, variants);
  for (const std::string& key : variants.keys) {
    if (const Knob* knob = findKnob(key); knob != nullptr && knob->foldOnly)
      logWarning(fmt::format(
          "{} shows only in a fold: to see it, fold a copy of the world and draw that with --view iso", key));
  }
  const Survey survey = readSurvey(options.survey, workers);
  timings.done("read");

  const std::size_t count = variants.all.size();
  const std::size_t across = variants.keys.size() == 2 ? variants.across : tilesAcross(count);
  std::vector<ContactTile> tiles(count);
  std::vector<int> shortfalls(count);
  const Progress progress = showProgress("sweeping");
  std::atomic<std::size_t> done = 0;
  forEachPlan(count, survey, workers, [&](std::size_t i) {
    Timings steps;
    const Scene scene = planScene(survey, variants.all[i].config, workers, steps);
    tiles[i] = drawContactTile(scene, look, variants.all[i].label, count, across, workers);
    writePlanOutputs(scene, numberedOutputs(options.outputs, i, count), workers, steps);
    for (const PlannedLand& planned : scene.lands)
      shortfalls[i] = std::max(shortfalls[i], planned.plan.bandShortfall);
    progress(++done, count);
  });
  timings.done("tiles");

  const Image sheet = drawContactSheet(fmt::format("Sweep of {}", fmt::join(variants.keys, " and ")),
                                       subtitleOf(loaded.config, variants), tiles, across);
  std::vector<PngChunk> chunks = recordChunks(recordOf(survey, loaded.config, look, workers), options.sheet);
  chunks.push_back(textChunk("seam:vary", fmt::to_string(fmt::join(options.varied, " "))));
  writePng(options.sheet, sheet, workers, chunks);
  timings.done("write");
  for (std::size_t i = 0; i < count; ++i) {
    printSummary(fmt::format("{}: {}", tiles[i].label, fmt::join(tiles[i].figures, "; ")));
  }
  if (const int shortfall = std::ranges::max(shortfalls); shortfall > 0) {
    logWarning(
        fmt::format("the survey is up to {} blocks narrower than the band, so the seam tapers at its edge\n"
                    "      `seam preview` gives the command for a wider one",
                    shortfall));
  }
  printSummary("wrote " + options.sheet);
}
}  // namespace seam
