#include "apps/jobs/world_job.h"

#include "libsurvey/error.h"

namespace seam {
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
  explicit State(World world) : staged(std::move(world)) {}
  StagedWorld staged;
  bool dryRun = false;
};

WorldJob::WorldJob(JobKind /*kind*/, const std::filesystem::path& path, const std::string& dimension,
                   const JobOptions& options, const Workers& /*workers*/)
    : state_(std::make_unique<State>(openWorld(path, dimension))) {
  state_->dryRun = options.dryRun;
}
WorldJob::~WorldJob() = default;

const World& WorldJob::world() const { return state_->staged.world(); }
StagedWorld& WorldJob::staged() { return state_->staged; }
void WorldJob::keepStdoutClear() {}

void WorldJob::commit(const std::string& /*about*/) {
  if (!state_->dryRun) throw InputError({}, "this build cannot write to a world", "add --dry-run");
}

void warnOfUnfinishedJob(const World& /*world*/) {}
}  // namespace seam
