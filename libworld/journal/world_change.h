// One commit to one dimension: the undo of some jobs, a new job on top of that, or both.
#pragma once
#include <string>
#include <vector>

#include "libsurvey/workers.h"
#include "libworld/journal/undo.h"

namespace seam {
/// Every call throws InputError. Only commit() writes, and it needs the world's lock.
class WorldChange {
 public:
  explicit WorldChange(World saved);

  /// The jobs that the world has, less those that have been undone here.
  [[nodiscard]] const std::vector<JobEntry>& history() const { return history_; }
  /// Before anything is staged, and in the order of undoOrder().
  [[nodiscard]] UndoReport undo(const JobEntry& job, UndoRisks risks, const Workers& workers);

  /// Where the new job reads and writes.
  [[nodiscard]] StagedWorld& staged() { return job_; }
  /// The new job's entry: what is staged and really differs. Refuses what could not be written, or undone.
  [[nodiscard]] JobEntry describeJob(JobKind kind, std::string name, std::string about);

  /// `made` is from describeJob(), or null for an undo alone.
  void commit(const JobEntry* made, const Workers& workers);

 private:
  [[nodiscard]] FileChange fileChange(const std::string& name) const;

  StagedWorld saved_;  // with nothing staged
  StagedWorld undone_;
  StagedWorld job_;
  std::vector<JobEntry> history_;
  std::vector<JobEntry> undoneJobs_;
};

/// The path from the world's root of the folder that holds a dimension's region, entities and poi.
[[nodiscard]] std::string dimensionFolderName(const World& world);
/// The paths from the world's root of the files that may hold a record.
[[nodiscard]] std::string regionFileName(const std::string& dimensionFolder, RecordKey key);
[[nodiscard]] std::string externalFileName(const std::string& dimensionFolder, RecordKey key);
}  // namespace seam
