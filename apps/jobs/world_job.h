// The one way in which a command changes a world:
//
//   WorldJob job(JobKind::Fold, arguments.world, arguments.dimension, arguments.job, workers);
//   ... read job.world(), write to job.staged() ...
//   job.commit("calm, seed 0, round -48,-32,31,47");
#pragma once
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "apps/cli.h"
#include "libworld/journal/job_kind.h"
#include "libworld/journal/staged_world.h"

namespace seam {
struct Conflict;
struct JobEntry;

struct JobOptions {
  std::string name;
  bool dryRun = false;
  bool redo = false;
  std::string picture;      // the command draws it
  std::string savedSurvey;  // the command writes it
};

/// The rows for --name, --dry-run and --redo, which point into `options`.
[[nodiscard]] std::vector<Option> jobOptionRows(JobOptions& options);
/// The rows for -o and --save-survey.
[[nodiscard]] std::vector<Option> jobOutputRows(JobOptions& options);

/// Holds the world's lock for as long as it lasts. Dropped without commit(), it has changed nothing.
class WorldJob {
 public:
  /// Checks the name and that the options' outputs are none of the world's files, takes the lock, and settles
  /// any job that was interrupted. With --redo, it stages the undo of the job of that name, so that world()
  /// is as it was before that. A dry run needs no name, takes no lock and writes nothing.
  /// Throws InputError.
  WorldJob(JobKind kind, const std::filesystem::path& path, const std::string& dimension,
           const JobOptions& options, const Workers& workers);
  ~WorldJob();

  /// With everything that has been staged so far.
  [[nodiscard]] const World& world() const;
  [[nodiscard]] StagedWorld& staged();
  /// With --redo, what the undo of the old job has left standing.
  [[nodiscard]] const std::vector<Conflict>& conflicts() const;

  /// The world's other jobs: not one that --redo replaces.
  [[nodiscard]] const std::vector<JobEntry>& history() const;

  /// These record, for later jobs, where this one builds a ruin and what it keeps as its base.
  void noteRuin(const Box& footprint);
  void noteKept(std::vector<Box> base);

  /// For a command whose stdout is JSON: the job's own summary goes to stderr.
  void keepStdoutClear();

  /// Writes all that is staged, or none of it, then sums up what changed and how to undo it. A dry run sums
  /// up what would. `about` is a line for `seam history`. Write pictures and reports first, so that a failure
  /// there leaves the world alone, and read nothing from world() afterwards. Throws InputError.
  void commit(const std::string& about);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// For a command that only reads: warns if a job on that world was interrupted, and so is half written.
void warnOfUnfinishedJob(const World& world);
}  // namespace seam
