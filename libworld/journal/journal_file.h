// One job's journal: what it was, and each record and file that it changed, before and after.
#pragma once
#include <bitset>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "libsurvey/error.h"
#include "libworld/journal/chunk_records.h"
#include "libworld/journal/job_kind.h"
#include "libworld/journal/sealed_file.h"
#include "libworld/journal/staged_world.h"

namespace seam {
/// In the world's root.
inline constexpr std::string_view kJournalFolder = "seam-journal";

struct ChangedChunk {
  ChunkPos at;
  std::bitset<std::size(kRecordKinds)> kinds;  // which of its records changed, by RecordKind
};

/// The head of a journal, which is all that a listing reads.
struct JobEntry {
  int number = 0;  // a later job has a higher one
  std::string name;
  JobKind kind = JobKind::Fold;
  std::string dimension;
  std::int64_t time = 0;  // seconds since 1970
  std::string about;
  bool partial = false;              // it is what an interruption left, and is to be undone
  std::vector<ChangedChunk> chunks;  // in order of position
  std::vector<std::string> files;
  std::set<std::string> created;    // the files and folders that the world lacked
  std::vector<Box> ruins;           // the footprints of those that it built
  std::vector<Box> kept;            // its base, which later jobs leave alone
  std::optional<InputError> fault;  // why it cannot be read; only the number and the name are certain then

  /// Its journal's path from the world's root.
  [[nodiscard]] std::string fileName() const;
  /// Such as: fold "north shore"
  [[nodiscard]] std::string title() const;
  /// Round every chunk that it changed.
  [[nodiscard]] Box bounds() const;
  /// Whether both changed some chunk.
  [[nodiscard]] bool overlaps(const JobEntry& other) const;
  [[nodiscard]] bool needsFile(const std::string& file) const { return std::ranges::contains(files, file); }
};

struct ChunkChange {
  ChunkRecords before;
  ChunkRecords after;
};

struct FileChange {
  MaybeFile original;  // before the first of the jobs that share it
  MaybeFile before;
  MaybeFile after;
};

/// Asks for the change to each of job.files, then to each of job.chunks, in order.
void writeJournal(const ByteSink& sink, const JobEntry& job,
                  const std::function<FileChange(const std::string&)>& fileChange,
                  const std::function<ChunkChange(const ChangedChunk&)>& chunkChange);

/// Reads a journal from start to end, with one chunk in memory at a time. Throws InputError.
class JournalReader {
 public:
  JournalReader(const std::filesystem::path& root, JobEntry job);

  [[nodiscard]] const JobEntry& job() const { return job_; }
  /// Needs `name` to be one of job().files.
  [[nodiscard]] const FileChange& file(const std::string& name) const { return files_.at(name); }
  /// The change to the next of job().chunks.
  [[nodiscard]] ChunkChange nextChunk();

 private:
  SealedReader blocks_;
  JobEntry job_;
  std::map<std::string, FileChange> files_;
  std::size_t chunksRead_ = 0;
};

/// A world's jobs, the oldest first. Throws InputError if the folder cannot be listed.
[[nodiscard]] std::vector<JobEntry> readHistory(const std::filesystem::path& root);

/// Reads all of a journal, and notes a fault that lies past its head.
void checkWholeJournal(const std::filesystem::path& root, JobEntry& job);

/// Why `name` cannot be a job's, or nothing.
[[nodiscard]] std::optional<std::string> faultInJobName(std::string_view name);
}  // namespace seam
