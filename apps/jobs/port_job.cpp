#include "apps/jobs/port_job.h"

#include "apps/jobs/arguments.h"
#include "apps/jobs/earlier_jobs.h"
#include "apps/jobs/port_checks.h"
#include "apps/jobs/port_summary.h"
#include "apps/jobs/side_outputs.h"
#include "apps/jobs/sketching.h"
#include "libplanner/port/margin.h"
#include "libworld/anvil/chunk_reader.h"
#include "libworld/journal/world_lock.h"
#include "libworld/survey/selection.h"
#include "libworld/write/datapack.h"
#include "preview/draw/text.h"
#include "preview/edge_maps.h"
#include "preview/png.h"

namespace seam {
namespace {
constexpr int kEvenReach = 2;

bool isEven(const PortOptions& options) {
  constexpr std::array<std::string_view, 2> kMargins{"even", "agree"};
  return choose(options.margin, kMargins, "--margin", "margin") == 0;
}

void checkPortOptions(const PortOptions& options) {
  if (isEven(options) && options.reach)
    throw InputError({"--reach"}, "an even margin is always two chunks wide", "leave out one or the other");
  if (options.noFold &&
      (!options.job.savedSurvey.empty() || !options.fold.outputs.empty() || options.fold.datapack)) {
    throw InputError({"--no-fold"}, "--save-survey, --export, --report and --datapack need the fold",
                     "to look before you write, use --dry-run in its place");
  }
}

/// Neither world's files, and no input or other output, may be replaced.
void checkPortOutputs(const PortOptions& options, const World& old, const World& fresh,
                      const FoldSettings& settings) {
  std::vector<std::string> outputs = options.fold.outputs.reports;
  outputs.insert(outputs.end(), {options.job.picture, options.job.savedSurvey, options.selection});
  for (const World* world : {&old, &fresh}) checkSideOutputs(outputs, world, settings.inputs);
}

/// In chunks. The outline must lie well inside the band, or the fold could not mend it.
int reachOf(const PortOptions& options, const Config& config) {
  constexpr int kUsualReach = 8;
  constexpr int kMostReach = 32;
  if (isEven(options)) return kEvenReach;
  const int mended = std::clamp(config.bandWidth / ChunkPos::kSide - 2, 0, kMostReach);
  const int most = options.noFold ? kMostReach : mended;
  const int reach = options.reach.value_or(std::min(kUsualReach, mended));
  if (reach < 0 || reach > most) {
    throw InputError(
        {"--reach"}, fmt::format("it is not from 0 to {} chunks", most),
        most < kMostReach ? "for a longer one, raise bandWidth by 16 a chunk" : "give one in that range");
  }
  return reach;
}

void warnOfMissingDatapack(const World& old, const StagedWorld& fresh) {
  const std::string heading = fmt::format("{}pack.mcmeta", kPackFolder);
  if (std::error_code unknown; !exists(old.root / heading, unknown) || fresh.readFile(heading)) return;
  logWarning(fmt::format(
      "only the old world has seam's datapack, so any {} or {} that comes over will load as plains\n"
      "      add --datapack to a port that folds, or copy {} to the new world",
      kSeamBiome, kLeyFallsBiome, kPackFolder));
}

/// Records come byte for byte, and the new world's go where the old has none.
void stageChunks(const World& old, const ChunkSet& chunks, StagedWorld& staged, const Workers& workers) {
  const std::vector<ChunkPos> listed(chunks.begin(), chunks.end());
  for (const RecordKind kind : kRecordKinds) {
    const ChunkSource& source = old.records(kind);
    workers.parallelForInBatches(listed.size(), [&](std::size_t index) {
      const ChunkPos at = listed[index];
      try {
        if (ChunkRecord record; source.read(at, record)) {
          staged.put(kind, at, std::move(record));
        } else {
          staged.erase(kind, at);
        }
      } catch (const DamagedData& damage) {
        throw InputError({}, describeDamage(source, at, damage), "restore that file from a backup");
      }
    });
  }
}

/// What a fold keeps of the ported chunks.
SurveyRequest portedLand(const SurveyRequest& keep, const PortSurvey& survey, const ChunkSet& chunks) {
  SurveyRequest request{.wear = keep.wear, .area = keep.area};
  for (const ChunkPos at : chunks) request.ported.push_back(at.box());
  const auto addParts = [&](const std::vector<Box>& boxes, std::vector<Box>& parts) {
    for (const Box& box : boxes) {
      parts.append_range(partsIn(chunks, box));
    }
  };
  addParts(keep.named, request.named);
  addParts(survey.built, request.built);
  addParts(survey.attachedPieces, request.built);
  return request;
}
}  // namespace

void runPort(const PortOptions& options, const Workers& workers) {
  Timings timings;
  checkPortOptions(options);
  const FoldSettings settings = loadFoldSettings(
      options.fold, options.job, {options.keep.selections.begin(), options.keep.selections.end()});
  const Config& config = settings.loaded.config;
  const int reach = reachOf(options, config);
  World old = openWorld(options.old, options.dimension);
  SurveyRequest request = configured(keptBy(options.keep, old), config);
  request.earlier.ruins = ruinsOf(old, readHistory(old.root));
  refuseSameWorld(old, openWorld(options.fresh, options.dimension));
  if (!options.job.dryRun) requireClosed(old);  // else an item on the move could arrive twice, or not at all
  warnOfUnfinishedJob(old);
  WorldJob job(JobKind::Port, options.fresh, options.dimension, options.job, workers);
  old.cache = job.world().cache;  // the fold reads the same records, once they have come over
  if (options.json) job.keepStdoutClear();
  checkPortOutputs(options, old, job.world(), settings);

  const EarlierJobs earlier = earlierJobs(job.world(), job.history(), options.keep.released);
  const PortSurvey survey =
      surveyPort(old, job.world(), request, earlier, std::max(reach, kEvenReach), workers);
  const PortSite& site = survey.site;
  logNotes(survey);
  timings.done("read");
  const ChunkSet even = evenMargin(site);
  const ChunkSet chunks = isEven(options) ? even : agreeingMargin(site, reach, !options.noFold);
  timings.done("margin");
  refuseOlderWorld(job.world(), survey, chunks);
  refuseToLoseConflicts(job.world(), job.conflicts(), chunks);
  refuseToLoseBelongings(job.world(), survey);
  refuseToBuryBuilds(job.world(), site);
  refuseToReplaceBases(job.world(), earlier, site.base);
  if (!options.noFold) refuseUngeneratedEdge(job.world(), site, chunks, config.bandWidth);

  stageChunks(old, chunks, job.staged(), workers);
  std::vector<Sketch> sketches;
  if (!options.job.picture.empty()) sketches = sketchGroups(job.world(), request, survey.groups, workers);
  timings.done("copy");
  std::optional<Fold> fold;
  SurveyRequest land = portedLand(request, survey, chunks);
  land.earlier = earlier;
  if (!options.noFold) {
    fold.emplace(stageFold(job, std::move(land), settings, workers, timings));
  } else {
    job.noteKept(lastingPart({land.named, land.built}, land.wear));
  }
  warnOfMissingDatapack(old, job.staged());

  const std::string about =
      fmt::format("{} from {}", counted(chunks.size(), "chunk"), old.root.filename().string());
  std::vector<std::filesystem::path> files;
  if (fold)
    files = writeFoldOutputs(*fold, settings, {.savedSurvey = options.job.savedSurvey}, workers, timings);
  if (!sketches.empty()) {
    const Image picture = drawPort(sketches, site, chunks, fold ? &fold->scene : nullptr, about, workers);
    writePng(files.emplace_back(options.job.picture), picture, workers);
  }
  if (!options.selection.empty())
    writeSelection(files.emplace_back(options.selection), {chunks.begin(), chunks.end()});

  const Ported ported{site, chunks, measureEdge(edgeSteps(site, chunks)), measureEdge(edgeSteps(site, even))};
  const auto print = options.json ? logNote : printSummary;
  summarise(ported, print);
  if (fold && !options.json) summarise(*fold);
  for (const std::filesystem::path& file : files) print("wrote " + file.string());
  job.commit(fold ? about + "; " + describe(*fold) : about);
  timings.done("commit");
  if (options.json) printResult(portJson(ported));
}
}  // namespace seam
