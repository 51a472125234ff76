#include "libworld/journal/recovery.h"

#include "libsurvey/durable.h"
#include "libworld/anvil/region_writer.h"
#include "libworld/journal/world_change.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
/// How far an interrupted commit came.
class CommitProgress {
 public:
  explicit CommitProgress(const FileCommit& commit)
      : folder_(commit.purpose().folder), replaced_(commit.progress()) {}

  [[nodiscard]] bool changedAnything() const {
    return std::ranges::any_of(replaced_, [](const auto& file) { return file.second; });
  }

  /// Whether the record is as the commit meant it to be, or has been.
  [[nodiscard]] bool reached(RecordKey key, const ChunkChange& change) const {
    const auto large = [&](const ChunkRecords& records) {
      return records[indexOf(key.kind)] && isLarge(*records[indexOf(key.kind)]);
    };
    auto file = replaced_.find(externalFileName(folder_, key));
    if (file == replaced_.end() || !large(change.before) || !large(change.after))
      file = replaced_.find(regionFileName(folder_, key));
    return file == replaced_.end() || file->second;
  }

 private:
  std::string folder_;
  std::map<std::string, bool> replaced_;
};

/// Cuts a journal down to what the world holds of its job: the part that the commit reached if it was making
/// the job, and the other part if it was undoing it. Doing this twice changes nothing.
void trimJournal(const fs::path& root, const JobEntry& job, const CommitProgress& progress, bool made) {
  JobEntry trimmed = job;
  trimmed.partial = true;
  trimmed.chunks.clear();
  std::map<ChunkPos, ChunkChange> changes;
  std::map<std::string, FileChange> files;
  {
    JournalReader journal(root, job);
    for (const std::string& name : job.files) files[name] = journal.file(name);
    for (ChangedChunk chunk : job.chunks) {
      ChunkChange change = journal.nextChunk();
      for (const RecordKind kind : kRecordKinds) {
        if (progress.reached({kind, chunk.at}, change) != made) chunk.kinds.reset(indexOf(kind));
      }
      if (chunk.kinds.none()) continue;
      trimmed.chunks.push_back(chunk);
      changes[chunk.at] = std::move(change);
    }
  }
  replaceDurably(root / job.fileName(), [&](const ByteSink& sink) {
    writeJournal(
        sink, trimmed, [&](const std::string& name) { return files.at(name); },
        [&](const ChangedChunk& chunk) { return std::move(changes.at(chunk.at)); });
  });
}
}  // namespace

std::optional<Recovery> recoverCommit(const fs::path& root) {
  const std::optional<FileCommit> commit = FileCommit::findUnfinished(root);
  if (!commit) {
    sweepDrafts(root / kJournalFolder);
    return {};
  }
  const CommitPurpose& purpose = commit->purpose();
  if (commit->canFinish()) {
    commit->finish();
    return Recovery{Recovery::Outcome::Finished, purpose};
  }
  const CommitProgress progress(*commit);
  for (const JobEntry& job : readHistory(root)) {
    const bool made = job.number == purpose.made;
    if (!made && !std::ranges::contains(purpose.undone, job.number)) continue;
    if (progress.changedAnything()) {
      trimJournal(root, job, progress, made);
    } else if (made && commit->decided()) {  // else a journal is one that an earlier recovery has trimmed
      removeFile(root / job.fileName());
    }
  }
  commit->abandon();
  return Recovery{progress.changedAnything() ? Recovery::Outcome::LeftPartial : Recovery::Outcome::RolledBack,
                  purpose};
}
}  // namespace seam
