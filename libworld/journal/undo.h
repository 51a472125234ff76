// Taking one job's changes back, in an overlay.
#pragma once
#include <span>
#include <string>
#include <vector>

#include "libsurvey/workers.h"
#include "libworld/journal/journal_file.h"
#include "libworld/write/merge.h"

namespace seam {
/// Whether to go on where an undo could lose something.
enum class UndoRisks : std::uint8_t { Refuse, Accept };

struct UndoReport {
  std::size_t restored = 0;  // chunks that were as the job left them, and have their old bytes back
  std::size_t merged = 0;    // chunks that have been saved since
  std::size_t deleted = 0;   // chunks that have been deleted or generated anew since, and stay so
  std::size_t strays = 0;    // the job's animals that were found outside its chunks
  std::vector<Conflict> conflicts;
  std::vector<std::string> overwritten;  // a message for each damaged record
  std::vector<std::string> editedFiles;  // left, since someone has changed them
  std::vector<std::string> sharedFiles;  // left, since another job needs them
};

/// Stages the undo of `job`. `others` are the jobs that stay, none of them later and overlapping.
/// Throws InputError if its journal is damaged; and as a risk, if a record that it changed is damaged by now,
/// if it is a port whose containers have changed, or if a sign, banner or head would not come back whole.
[[nodiscard]] UndoReport stageUndo(const JobEntry& job, std::span<const JobEntry> others, StagedWorld& staged,
                                   UndoRisks risks, const Workers& workers);

/// The jobs that have to be undone to undo `job`, the newest first, and last itself.
/// Throws InputError if it cannot be known, as a journal is damaged.
[[nodiscard]] std::vector<JobEntry> undoOrder(const JobEntry& job, std::span<const JobEntry> history);
}  // namespace seam
