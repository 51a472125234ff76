#include "apps/jobs/fold_job.h"

#include <fmt/format.h>

#include "apps/jobs/arguments.h"
#include "apps/jobs/dress_job.h"
#include "apps/jobs/palette_file.h"
#include "apps/jobs/plan_summary.h"
#include "apps/jobs/side_outputs.h"
#include "apps/jobs/survey_job.h"
#include "libplanner/config/knobs.h"
#include "libsurvey/box_text.h"
#include "libsurvey/files.h"
#include "libsurvey/survey_file.h"
#include "libworld/era/exists.h"
#include "libworld/era/versions.h"
#include "libworld/write/datapack.h"
#include "preview/draw/text.h"

namespace seam {
namespace {
namespace fs = std::filesystem;

/// Warm yellow-green grass over clear water, and the overworld's usual animals.
constexpr std::string_view kNearestVanillaBiome = "minecraft:sparse_jungle";
constexpr std::string_view kOldestNearBiome = "minecraft:jungle";

std::string_view biomeOf(const FoldSettings& settings) {
  return !settings.datapack ? kNearestVanillaBiome : settings.site ? kLeyFallsBiome : kSeamBiome;
}

void stageDatapack(WorldJob& job) {
  const World& world = job.world();
  if (!world.dataVersion) {
    throw InputError({"--datapack"}, "the world has no level.dat to tell which version of the game opens it",
                     "give the world's own folder, or leave --datapack out");
  }
  try {
    for (PackFile& file : datapackFiles(*world.dataVersion))
      job.staged().putFile(file.path, std::move(file.bytes));
  } catch (const InputError& error) {
    throw error.inFile("--datapack");
  }
}

/// Whether any of its chunks is.
bool isTooOldFor(const Survey& survey, std::string_view biome) {
  int oldest = kEveryVersion;
  for (const Land& land : survey.lands) {
    for (const ChunkFacts& chunk : land.chunks) oldest = std::min(oldest, chunk.dataVersion);
  }
  return !biomeExists(biome, std::max(oldest, kRelease1_7));  // no chunk before 1.9 states its version
}

/// The box round the chunks of the band that the game has yet to make.
Box missingFromBand(const PlannedLand& planned, const Config& config) {
  const Land& land = planned.land;
  const Plan& plan = planned.plan;
  const Box within = land.area.empty() ? land.bounds : land.area.clippedTo(land.bounds);
  Box missing;
  for (Slot slot = 0; plan.layout().has(slot); ++slot) {
    if (plan.keep[slot] != Keep::NotGenerated || plan.distance[slot] > static_cast<float>(config.bandWidth))
      continue;
    const Column c = plan.layout().column(slot);
    if (within.contains(c) && !land.marks[c].has(Mark::Damaged))
      missing = missing.joined(ChunkPos::of(c).box());
  }
  return missing;
}
}  // namespace

std::vector<Option> foldOptionRows(FoldOptions& options) {
  std::vector<Option> rows = planOptionRows(options.plan);
  for (Option& row : planOutputRows(options.outputs)) rows.push_back(std::move(row));
  rows.push_back({"--palette", &options.palette, "NAME|FILE",
                  "The blocks to build with: vanilla (the default), tinfoil (needs the mod), or a file"});
  rows.push_back({"--datapack", &options.datapack, "", "Install the seam's own biomes, and paint with them"});
  return rows;
}

FoldSettings loadFoldSettings(const FoldOptions& options, const JobOptions& job,
                              std::vector<fs::path> inputs) {
  FoldSettings settings{loadConfig(options.plan), options.outputs,
                        std::make_shared<const RolePalette>(loadPalette(options.palette)), options.datapack};
  inputs.append_range(settings.loaded.files);
  if (isPaletteFile(options.palette)) inputs.emplace_back(options.palette);
  checkPlanOutputs(options.outputs, inputs);
  checkPictureName(job.picture);
  std::vector<std::string> outputs = options.outputs.reports;
  outputs.insert(outputs.end(), {job.picture, job.savedSurvey});
  checkSideOutputs(outputs, nullptr, inputs);
  settings.inputs = std::move(inputs);
  return settings;
}

Dressing dressingOf(const Landscape& after, const Ruins& ruins, const FoldSettings& settings) {
  const auto biome = [wanted = biomeOf(settings)](int version) {
    for (const std::string_view name : {wanted, kNearestVanillaBiome}) {
      if (biomeExists(name, version)) return std::string(name);
    }
    return std::string(kOldestNearBiome);
  };
  return {after, ruins, settings.loaded.config, *settings.palette, blockExists, biome, settings.site};
}

Fold stageFold(WorldJob& job, SurveyRequest request, const FoldSettings& settings, const Workers& workers,
               Timings& timings) {
  const Config& config = settings.loaded.config;
  for (const std::string& report : settings.outputs.reports) refuseToWriteInto(job.world(), report);
  refuseModBlocks(*settings.palette, job.world());
  if (settings.datapack && config.seamBiome) stageDatapack(job);
  if (settings.datapack && !config.seamBiome) logWarning("--datapack does nothing while seamBiome is off");
  if (config.seamBiome && !config.seamMix.empty())
    logWarning(
        "a fold plants the seamMix's kinds, but paints one biome: their colours show only in pictures");

  const bool wear = request.wear;
  WorldSurvey surveyed = runSurvey(job.world(), std::move(request), config, workers);
  job.noteKept(lastingPart(surveyed.kept, wear));
  Fold fold{std::make_unique<const Survey>(std::move(surveyed.survey))};
  timings.done("survey");
  fold.scene = planScene(*fold.survey, config, workers, timings, showProgress("planning"));
  if (config.seamBiome) fold.biome = biomeOf(settings);
  for (const PlannedLand& planned : fold.scene.lands) {
    stageDressing(dressingOf(planned.landscape(), planned.ruins, settings), job.staged(), fold.applied,
                  workers, timings);
    for (const Ruin& ruin : planned.ruins.placed) job.noteRuin(ruin.box);
    if (const Box missing = missingFromBand(planned, config); !missing.empty())
      fold.toGenerate.push_back(missing);
  }
  return fold;
}

std::vector<fs::path> writeFoldOutputs(const Fold& fold, const FoldSettings& settings, const JobOptions& job,
                                       const Workers& workers, Timings& timings) {
  std::vector<fs::path> files;
  if (!job.picture.empty()) {
    files.append_range(writePictures(drawScene(fold.scene, {}, workers), job.picture, *fold.survey,
                                     fold.scene, {}, workers));
    timings.done("draw");
  }
  if (!job.savedSurvey.empty()) {
    for (const fs::path& file : surveyPaths(*fold.survey, job.savedSurvey))
      refuseToOverwrite(file, settings.inputs);
    files.append_range(writeSurvey(*fold.survey, job.savedSurvey, workers));
    timings.done("write");
  }
  files.append_range(writePlanOutputs(fold.scene, settings.outputs, workers, timings));
  return files;
}

void summarise(const Fold& fold) {
  const AppliedEdits& applied = fold.applied;
  summarise(fold.scene);
  printSummary(fmt::format("  blocks  {} changed", withCommas(static_cast<std::int64_t>(applied.blocks))));
  if (applied.biomeCells > 0) {
    printSummary(fmt::format("  biome   {} in {}{}", fold.biome, counted(applied.biomeCells, "cell"),
                             isTooOldFor(*fold.survey, fold.biome)
                                 ? ", or in chunks that are too old for it, the nearest that they have"
                                 : ""));
  }
  if (applied.entitiesAdded + applied.itemsCleared > 0) {
    printSummary(fmt::format("  life    {}; {} cleared", counted(applied.entitiesAdded, "animal"),
                             counted(applied.itemsCleared, "dropped item")));
  }
  for (const auto& [wanted, got] : applied.standIns)
    logDetail(fmt::format("older chunks get {} for {}", got, wanted));
  for (const Box& box : fold.toGenerate) {
    printSummary(
        fmt::format("  tapers  where the land is not generated; for a full seam, generate {} and run this "
                    "again with --redo",
                    boxText(box)));
  }
}

std::string describe(const Fold& fold) {
  const Config& config = fold.scene.config;
  Box within;
  for (const Land& land : fold.survey->lands) within = within.joined(land.bounds);
  return fmt::format("{}, seed {}, within {}", kStyleNames[static_cast<std::size_t>(config.style)],
                     config.seed, boxText(within));
}

void finishFold(WorldJob& job, const Fold& fold, const FoldSettings& settings, const JobOptions& options,
                const Workers& workers, Timings& timings) {
  const std::vector<fs::path> files = writeFoldOutputs(fold, settings, options, workers, timings);
  summarise(fold);
  for (const fs::path& file : files) printSummary(fmt::format("wrote {}", file.string()));
  job.commit(describe(fold));
  timings.done("commit");
}
}  // namespace seam
