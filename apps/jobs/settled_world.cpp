#include "apps/jobs/settled_world.h"

#include <fmt/core.h>

#include <ranges>

#include "apps/jobs/arguments.h"
#include "apps/jobs/console.h"
#include "apps/jobs/undo_summary.h"
#include "libworld/journal/recovery.h"
#include "libworld/journal/world_change.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
/// False if it is refused, which need not stop the command in hand.
bool undoPartialJob(const fs::path& root, const JobEntry& job, const Workers& workers) {
  std::optional<WorldChange> change;
  UndoReport report;
  try {
    const World world = openWorld(root, job.dimension);
    requireChangeable(world);
    change.emplace(world);
    refuseIfBuiltOn(job, undoOrder(job, change->history()), root);
    report = change->undo(job, UndoRisks::Refuse, workers);
  } catch (const InputError& refusal) {
    logWarning(fmt::format("an interruption has left part of {} in the world, and it stays there: {}",
                           job.title(), refusal.what()));
    return false;
  }
  change->commit(nullptr, workers);
  logNote(fmt::format("rolled back the part of {} that the world held", job.title()));
  for (const std::string& line : describeLeftovers(report)) logNote(line);
  return true;
}
}  // namespace

SettledWorld::SettledWorld(const fs::path& root, bool dryRun, const Workers& workers) {
  if (dryRun) {
    if (FileCommit::isUnderWay(root))
      throw InputError({root.string()}, "a job there is unfinished", settlingRemedy(root));
    if (WorldLock::isTaken(root))
      logWarning("the world is open in the game, so what it has not saved is not seen");
    return;
  }
  lock_.emplace(root);
  if (const std::optional<Recovery> recovery = recoverCommit(root)) {
    using enum Recovery::Outcome;
    const CommitPurpose& purpose = recovery->purpose;
    logNote(fmt::format("{} was interrupted{}", purpose.title,
                        recovery->outcome == Finished     ? ": finished it"
                        : recovery->outcome == RolledBack ? ": rolled it back"
                                                          : ", and the world has been saved since"));
    settled_.push_back(purpose.name);
  }
  const std::vector<JobEntry> history = readHistory(root);
  for (const JobEntry& job : history | std::views::reverse) {
    if (job.partial && !job.fault && undoPartialJob(root, job, workers)) settled_.push_back(job.name);
  }
}

fs::path requireWorldRoot(const fs::path& world, const std::string& dimension) {
  const fs::path root = findWorldRoot(world);
  const bool known = isPresent(root / kJournalFolder) || isPresent(root / "level.dat");
  return known ? root : openWorld(world, dimension).root;
}

std::string settlingRemedy(const fs::path& world) {
  return fmt::format("run `seam history {}`, which finishes it or rolls it back", shellWord(world.string()));
}

bool needsSettling(const fs::path& root) {
  return FileCommit::hasTraces(root) || std::ranges::any_of(readHistory(root), &JobEntry::partial);
}
}  // namespace seam
