#include "apps/jobs/place_job.h"

#include <fmt/core.h>

#include "apps/jobs/arguments.h"
#include "apps/jobs/console.h"
#include "apps/jobs/declaration_file.h"
#include "apps/jobs/place_ground.h"
#include "apps/jobs/placed_blocks.h"
#include "apps/jobs/plan_options.h"
#include "apps/jobs/side_outputs.h"
#include "apps/jobs/survey_job.h"
#include "libplanner/structure/placement_case.h"
#include "libplanner/structure/results.h"
#include "libsurvey/files.h"
#include "libworld/write/apply_edits.h"
#include "preview/png.h"
#include "preview/site_map.h"

namespace seam {
namespace {
namespace fs = std::filesystem;
constexpr int kMaxAreaSide = 8192;
constexpr std::size_t kMaxPlansBytes = std::size_t{256} << 20;

Box readArea(const std::string& text) {
  if (text.empty())
    throw InputError({"--area"}, "a script needs an area to run over", "add --area X0,Z0,X1,Z1");
  const Box area = parseBox(text, "--area");
  if (std::max(area.width(), area.depth()) > kMaxAreaSide)
    throw InputError({"--area"}, "it is over 8192 blocks a side", "give a smaller one");
  return area;
}

std::int64_t readSeed(const std::string& text) {
  return text.empty() ? 0 : flagLayer("--seed", "seed", text).values.seed;
}

void summarise(const AreaTrial& trial) {
  const auto accepted = std::ranges::count(trial.sites, std::optional<Reason>(), &TriedSite::rejection);
  printSummary(fmt::format("{} tried, {} accepted", trial.sites.size(), accepted));
  for (const ReasonTally& tally : tallyRejections(trial.sites)) {
    printSummary(fmt::format("{:>8}  {:<28} first at {} ({})", tally.count, nameOf(tally.reason),
                             describe(tally.first->rejectedAt), tally.first->key));
  }
}

void warnOfSurprises(const AreaTrial& trial, const Declarations& declared) {
  for (const RegionalPlan* plan : trial.paused) {
    logWarning(fmt::format(
        "{} at chunk {},{} is paused: its declarations or the seed changed before it was finished", plan->key,
        plan->start.x, plan->start.z));
  }
  if (!trial.sites.empty()) return;
  logWarning(declared.orderedPlacements().empty() && declared.regionals().empty()
                 ? "nothing was tried: the script declares no placement or regional structure"
                 : "nothing was tried: check `dimensions`, and whether the area is large enough for "
                   "`attempts` or `spacing`");
}

/// With --apply, the job that will write to the world.
std::unique_ptr<WorldJob> startPlaceJob(const PlaceOptions& options, const Workers& workers) {
  if (!options.apply) {
    if (options.job.name.empty() && !options.job.redo && !options.job.dryRun) return nullptr;
    throw InputError({}, "--name, --redo and --dry-run are for writing to a world", "add --apply");
  }
  if (isSavedSurvey(options.input))
    throw InputError({options.input}, "it is a file, and --apply writes to a world",
                     "give the world's folder");
  if (options.job.redo && !options.plans.empty() && fs::exists(options.plans)) {
    throw InputError({options.plans}, "it would count the pieces that --redo takes away as built",
                     "give --plans a new file");
  }
  auto job =
      std::make_unique<WorldJob>(JobKind::Place, options.input, options.dimension, options.job, workers);
  if (options.json) job->keepStdoutClear();
  return job;
}

void declareFromScript(const std::string& script, Declarations& declared, PlaceGround& ground,
                       AreaTrial& trial) {
  if (extensionOf(script) == ".json") {
    const Document document = readDocument(script);
    return declared.addAll(Field(document));
  }
  runScriptFile(script, declared,
                {.seed = trial.seed,
                 .world = [&]() -> EditSet& { return ground.edits(trialMargin(declared)); },
                 .placed =
                     [&](const Structure& structure, const Placement& placement) {
                       trial.sites.push_back(TriedSite::of(structure.key, placement));
                     }});
}

void applyPlacements(const EditSet& edits, WorldJob& job, const std::string& about, const Workers& workers) {
  const AppliedEdits applied = applyEdits(edits, job.staged(), workers, showProgress("writing"));
  for (const auto& [wanted, given] : applied.standIns)
    logWarning(fmt::format("some chunks are too old for {}, and get {}", wanted, given));
  job.commit(about);
}
}  // namespace

Exit placeCase(const PlaceOptions& options) {
  if (extensionOf(options.input) != ".json" ||
      !(options.area + options.picture + options.plans + options.seed + options.dimension).empty() ||
      options.apply || options.job.dryRun || options.job.redo || !options.job.name.empty()) {
    throw InputError({options.input},
                     "without --script this must be a case's JSON file, and takes only --json",
                     "for a world or a survey, add --script FILE and --area BOX");
  }
  const Document document = readDocument(options.input);
  BlockTable blocks;
  const PlacementCase declared(Field(document), blocks);
  const Placement placement = declared.plan();
  if (options.json) {
    printResult(placementJson(placement, blocks));
  } else {
    printResult(
        placement.rejection
            ? fmt::format("rejected: {} at {}", nameOf(*placement.rejection), describe(placement.rejectedAt))
            : fmt::format("accepted at {}: {} blocks", describe(placement.origin), placement.writes.size()));
    for (const auto& [key, value] : placement.details)
      printSummary(fmt::format("  {:<30}{}", key, describe(value)));
  }
  return placement.accepted() ? Exit::Done : Exit::No;
}

Exit placeOverArea(const PlaceOptions& options, const Workers& workers) {
  AreaTrial trial{readArea(options.area), readSeed(options.seed)};
  if (!options.dimension.empty()) trial.dimension = options.dimension;
  BlockTable blocks;
  const std::unique_ptr<WorldJob> job = startPlaceJob(options, workers);
  PlaceGround ground = job ? PlaceGround(job->world(), trial.area, blocks, workers)
                           : PlaceGround(options.input, options.dimension, trial.area, blocks, workers);
  if (ground.world()) trial.dimension = ground.world()->dimension;  // the path alone may have named it
  std::vector<fs::path> inputs{options.input, options.script};
  Declarations declared(blocks, templatesBeside(options.script, inputs));
  declareFromScript(options.script, declared, ground, trial);
  checkSideOutputs({options.plans, options.picture}, ground.world(), inputs);
  if (!options.plans.empty() && fs::exists(options.plans)) {
    const Document saved = Document::parse(readFile(options.plans, kMaxPlansBytes), options.plans);
    trial.plans = loadPlans(Field(saved), blocks);
  }

  EditSet& edits = ground.edits(trialMargin(declared));
  trial.run(declared, ground.untouched(), edits);
  checkPlacedBlocks(edits, options.script, options.apply);
  if (job) dropLoosePlants(edits);
  if (!options.picture.empty())
    writePng(options.picture,
             drawSiteMap(trial, edits, fs::path(options.script).filename().string(), workers), workers);
  std::optional<OutputFile> plans;  // it says what has been built, so it appears only once the world has that
  if (!options.plans.empty() && !options.job.dryRun)
    plans.emplace(options.plans).append(savePlans(trial.plans, blocks));
  warnOfSurprises(trial, declared);
  options.json ? printResult(trialJson(trial)) : summarise(trial);
  const bool anyAccepted =
      std::ranges::any_of(trial.sites, [](const TriedSite& site) { return !site.rejection; });
  if (job && anyAccepted) {
    const std::string script = fs::path(options.script).filename().string();
    applyPlacements(edits, *job, fmt::format("{}, seed {}, over {}", script, trial.seed, options.area),
                    workers);
  }
  if (job && !anyAccepted && options.job.redo)
    logWarning(
        fmt::format("nothing was accepted, so any job named \"{}\" stays as it was", options.job.name));
  if (plans) plans->commit();
  return anyAccepted ? Exit::Done : Exit::No;
}
}  // namespace seam
