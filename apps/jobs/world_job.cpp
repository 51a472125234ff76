#include "apps/jobs/world_job.h"

#include <fmt/core.h>

#include "apps/jobs/console.h"
#include "apps/jobs/settled_world.h"
#include "apps/jobs/side_outputs.h"
#include "apps/jobs/undo_summary.h"
#include "libworld/anvil/chunk_cache.h"
#include "libworld/journal/world_change.h"
#include "libworld/survey/builds.h"
#include "preview/draw/text.h"

namespace seam {
namespace {
void checkJobName(const JobOptions& options) {
  if (options.name.empty()) {
    if (options.dryRun && !options.redo) return;
    throw InputError({"--name"}, "a job needs a name, by which to undo it",
                     "add one, such as --name north-shore; or try it first with --dry-run");
  }
  if (const std::optional<std::string> fault = faultInJobName(options.name))
    throw InputError({"--name"}, *fault, "use letters of any script, digits, spaces and - _ . , +");
}

/// An undo leaves players' blocks, but takes their ground away or buries them. A port has a stricter rule.
void refuseToBuryBuild(std::span<const Conflict> conflicts, const std::filesystem::path& world) {
  std::map<ChunkPos, int> placed;
  const auto isPlaced = [](const Conflict& conflict) {
    return conflict.kind == Conflict::Kind::Block && !conflict.name.ends_with("air") &&
           !conflict.name.ends_with(":water");
  };
  for (const Conflict& conflict : conflicts)
    placed[ChunkPos::of(conflict.at.column())] += isPlaced(conflict) ? 1 : 0;
  for (const Conflict& conflict : conflicts) {
    int near = 0;
    forEachSquare<ChunkPos>(ChunkPos::of(conflict.at.column()).box().grown(1),
                            [&](ChunkPos at) { near += placed[at]; });
    if (!isPlaced(conflict) || near < kLeastBuild) continue;
    const auto [x, y, z] = conflict.at;
    throw InputError(
        {world.string()},
        fmt::format("players have built on that job's ground, and a redo would bury or undermine their work: "
                    "{} round {} {} {}",
                    counted(near, "block"), x, y, z),
        "keep the job, and add another under a new name; or, to give that ground up, run seam undo first");
  }
}
}  // namespace

std::vector<Option> jobOptionRows(JobOptions& options) {
  return {{"--name", &options.name, "NAME", "What `seam undo` and `seam history` will call this job"},
          {"--dry-run", &options.dryRun, "", "Say what would change, and leave the world alone"},
          {"--redo", &options.redo, "", "Replace the job of that name, in one step"}};
}

std::vector<Option> jobOutputRows(JobOptions& options) {
  return {
      {"-o,--output", &options.picture, "FILE.png", "Draw the plan"},
      {"--save-survey", &options.savedSurvey, "FILE", "Save the survey, to tune the seam in seamPreview"}};
}

struct WorldJob::State {
  JobKind kind = JobKind::Fold;
  std::filesystem::path path;
  JobOptions options;
  const Workers& workers;
  void (*say)(std::string_view) = printSummary;
  std::optional<SettledWorld> settled;
  std::optional<WorldChange> change;
  std::vector<std::string> undoSummary;  // empty unless a job is being replaced
  std::vector<Conflict> conflicts;
  std::vector<Box> ruins;
  std::vector<Box> kept;

  /// With --redo, stages the undo of the job that has the name.
  void claimName();
};

void WorldJob::State::claimName() {
  const std::vector<JobEntry> history = change->history();
  const auto old = std::ranges::find(history, options.name, &JobEntry::name);
  if (old == history.end()) {
    if (options.redo)
      logNote(fmt::format("no job is named \"{}\" yet, so there is none to replace", options.name));
    return;
  }
  const bool alike =
      old->fault || (old->kind == kind && old->dimension == change->staged().world().dimension);
  if (!options.redo || !alike) {
    throw InputError(
        {"--name"}, fmt::format("the name is in use by {}", old->title()),
        alike ? "choose another, or add --redo to replace that job"
              : fmt::format("choose another, since only a {} in the same dimension can replace that job",
                            nameOf(old->kind)));
  }
  refuseIfBuiltOn(*old, undoOrder(*old, history), path);
  UndoReport report = change->undo(*old, UndoRisks::Refuse, workers);
  if (kind != JobKind::Port) refuseToBuryBuild(report.conflicts, path);
  undoSummary = describeUndo(*old, report, options.dryRun);
  conflicts = std::move(report.conflicts);
}

WorldJob::WorldJob(JobKind kind, const std::filesystem::path& path, const std::string& dimension,
                   const JobOptions& options, const Workers& workers)
    : state_(new State{kind, path, options, workers}) {
  checkJobName(options);
  const World world = openWorld(path, dimension);  // so that a wrong path gets its own message, and no lock
  for (const std::string& output : {options.picture, options.savedSurvey}) {
    if (!output.empty()) refuseToWriteInto(world, output);
  }
  if (!options.dryRun) requireChangeable(world);
  state_->settled.emplace(world.root, options.dryRun, workers);
  World locked = openWorld(path, dimension);  // until the lock was ours, it could change
  // A placement views its whole area at once, which would hold on to every chunk.
  if (kind != JobKind::Place) locked.cache = std::make_shared<ChunkCache>();
  state_->change.emplace(std::move(locked));
  state_->claimName();
}

WorldJob::~WorldJob() = default;

const World& WorldJob::world() const { return state_->change->staged().world(); }
StagedWorld& WorldJob::staged() { return state_->change->staged(); }
const std::vector<Conflict>& WorldJob::conflicts() const { return state_->conflicts; }
void WorldJob::noteRuin(const Box& footprint) { state_->ruins.push_back(footprint); }
void WorldJob::noteKept(std::vector<Box> base) { state_->kept = std::move(base); }
const std::vector<JobEntry>& WorldJob::history() const { return state_->change->history(); }
void WorldJob::keepStdoutClear() { state_->say = logNote; }

void WorldJob::commit(const std::string& about) {
  State& state = *state_;
  JobEntry job = state.change->describeJob(state.kind, state.options.name, about);
  job.ruins = state.ruins;
  job.kept = state.kept;
  const bool empty = job.chunks.empty();
  if (!state.options.dryRun && !(empty && state.undoSummary.empty()))
    state.change->commit(empty ? nullptr : &job, state.workers);
  for (const std::string& line : state.undoSummary) state.say(line);
  if (empty) {
    state.say(fmt::format("this {} changes nothing, so it has no place in the history", nameOf(job.kind)));
  } else if (state.options.dryRun) {
    state.say(
        fmt::format("would change {}; this was a dry run, and the world is as it was", describeExtent(job)));
  } else {
    state.say(fmt::format("changed {}", describeExtent(job)));
    state.say(fmt::format("to take it back: {}", undoCommandFor(state.path, job)));
  }
}

void warnOfUnfinishedJob(const World& world) {
  std::error_code ignored;
  if (std::filesystem::is_directory(world.root / kJournalFolder, ignored) && needsSettling(world.root))
    logWarning(fmt::format("a job on this world is unfinished; {}", settlingRemedy(world.path)));
}
}  // namespace seam
