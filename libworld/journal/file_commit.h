// Replaces and removes several of a world's files so that a crash at any moment can be made good.
//
// 1. The list of files is saved as `drafts`.
// 2. Each new file is written and synced beside its place, under a draft's name. Until here, a failure only
//    has to remove the drafts.
// 3. The list is saved as `commit`, with each file's checksum before and after. From here, the work needs no
//    more room on the disk, and anyone can finish it.
// 4. The drafts are renamed, in order, and the two lists removed.
#pragma once
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "libsurvey/workers.h"
#include "libworld/journal/drafts.h"

namespace seam {
/// What a commit is for, so that whoever finds it unfinished can say so, and set the history right.
struct CommitPurpose {
  std::string title;   // such as: the undo of fold "a"
  std::string name;    // of the job in the title
  std::string folder;  // the dimension's, from the world's root
  int made = 0;        // the number of the job that it adds, or 0
  std::vector<int> undone;
  std::set<std::string> created;  // by those jobs: such a file or folder goes if it is left empty
};

/// Every call throws InputError, and needs the world's lock.
class FileCommit {
 public:
  FileCommit(std::filesystem::path root, CommitPurpose purpose);
  /// The commit that was interrupted in that world, if any.
  [[nodiscard]] static std::optional<FileCommit> findUnfinished(const std::filesystem::path& root);
  /// Whether one is past step 3, so that the world may be half changed. It needs no lock.
  [[nodiscard]] static bool isUnderWay(const std::filesystem::path& root);
  /// Whether one has begun and not ended, however early.
  [[nodiscard]] static bool hasTraces(const std::filesystem::path& root);

  /// `name` is a path from the world's root. Files are replaced and removed in the order of these calls, but
  /// writers are called in any order, on any thread.
  void write(std::string name, FileWriter writer);
  void remove(std::string name);
  /// If it fails before step 3, or Ctrl-C comes, nothing has changed. The error says which it was.
  /// `closeFiles` is called once the writers are done, since Windows cannot replace a file that is open.
  void run(const Workers& workers, const std::function<void()>& closeFiles);

  [[nodiscard]] const CommitPurpose& purpose() const { return purpose_; }
  /// Whether it is past step 3, and has not been abandoned.
  [[nodiscard]] bool decided() const { return decided_; }
  /// Whether it is past step 3, with each draft whole, and each file that is yet to be replaced as it was.
  [[nodiscard]] bool canFinish() const;
  void finish() const;
  /// For each file outside the journal's folder that was to be replaced, whether it has been.
  [[nodiscard]] std::map<std::string, bool> progress() const;
  /// Removes the drafts and the lists. What has been replaced stays so.
  void abandon() const;

 private:
  struct Step {
    std::string name;
    bool removes = false;
    std::uint64_t oldSum = 0;
    std::uint64_t newSum = 0;
    FileWriter writer;
  };

  void makeDrafts(const Workers& workers);
  void saveList(std::string_view name) const;
  [[nodiscard]] bool isReplaced(const Step& step) const;
  void removeEmptied() const;

  std::filesystem::path root_;
  CommitPurpose purpose_;
  std::vector<Step> steps_;
  bool decided_ = false;
};
}  // namespace seam
