#include "libworld/journal/file_commit.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

#include "libsurvey/durable.h"
#include "libsurvey/error.h"
#include "libsurvey/json_text.h"
#include "libworld/journal/drafts.h"
#include "libworld/journal/journal_file.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
constexpr std::string_view kDraftList = "drafts";
constexpr std::string_view kCommitList = "commit";

bool isInJournalFolder(const fs::path& name) { return name.parent_path() == kJournalFolder; }

/// A list comes with the world, perhaps from a stranger, so it may name only what a commit can.
bool isCommittable(const std::string& name) {
  const fs::path path(name);
  return isStageableFile(name) || isInJournalFolder(path) ||
         (!path.has_root_path() && (path.extension() == ".mca" || path.extension() == ".mcc"));
}

InputError withOutcome(const InputError& error, std::string_view outcome) {
  return {error.place(), error.cause(), fmt::format("{}; {}", error.remedy(), outcome)};
}
}  // namespace

FileCommit::FileCommit(fs::path root, CommitPurpose purpose)
    : root_(std::move(root)), purpose_(std::move(purpose)) {}

bool FileCommit::isUnderWay(const fs::path& root) { return isPresent(root / kJournalFolder / kCommitList); }

bool FileCommit::hasTraces(const fs::path& root) {
  const fs::path list = root / kJournalFolder / kDraftList;
  return isUnderWay(root) || isPresent(list) || isPresent(draftOf(list));
}

std::optional<FileCommit> FileCommit::findUnfinished(const fs::path& root) {
  FileCommit commit(root, {});
  commit.decided_ = isUnderWay(root);
  const fs::path path = root / kJournalFolder / (commit.decided_ ? kCommitList : kDraftList);
  if (!isPresent(path)) return {};
  SealedReader blocks(path);
  const std::string text = blocks.next();
  try {
    const nlohmann::json list = parseJson(text, path.string());
    if (std::ranges::any_of(list.flatten(), &nlohmann::json::is_number_float))
      blocks.refuse("a number is not whole");
    list.at("title").get_to(commit.purpose_.title);
    list.at("name").get_to(commit.purpose_.name);
    list.at("folder").get_to(commit.purpose_.folder);
    list.at("made").get_to(commit.purpose_.made);
    list.at("undone").get_to(commit.purpose_.undone);
    list.at("created").get_to(commit.purpose_.created);
    for (const nlohmann::json& step : list.at("steps")) {
      commit.steps_.push_back({step.at("file"), step.at("removes"), step.at("old"), step.at("new")});
      if (!isCommittable(commit.steps_.back().name)) blocks.refuse("it names a file that seam never writes");
    }
  } catch (const nlohmann::json::exception&) {
    blocks.refuse("its list lacks something");
  }
  return commit;
}

void FileCommit::saveList(std::string_view name) const {
  nlohmann::json steps = nlohmann::json::array();
  for (const Step& step : steps_)
    steps.push_back(
        {{"file", step.name}, {"removes", step.removes}, {"old", step.oldSum}, {"new", step.newSum}});
  const std::string text = toText({{"title", purpose_.title},
                                   {"name", purpose_.name},
                                   {"folder", purpose_.folder},
                                   {"made", purpose_.made},
                                   {"undone", purpose_.undone},
                                   {"created", purpose_.created},
                                   {"steps", steps}});
  replaceDurably(root_ / kJournalFolder / name, [&](const ByteSink& sink) { SealedWriter(sink).add(text); });
}

void FileCommit::write(std::string name, FileWriter writer) {
  steps_.push_back({.name = std::move(name), .writer = std::move(writer)});
}

void FileCommit::remove(std::string name) { steps_.push_back({.name = std::move(name), .removes = true}); }

void FileCommit::run(const Workers& workers, const std::function<void()>& closeFiles) {
  const InterruptGuard guard;
  try {
    try {
      makeDrafts(workers);
      closeFiles();
      saveList(kCommitList);
    } catch (...) {
      abandon();
      InterruptGuard::giveWay();
      throw;
    }
  } catch (const InputError& error) {
    if (!isUnderWay(root_)) throw withOutcome(error, "the world has not changed");
    throw withOutcome(error, "then run `seam history` on the world, which will settle it");
  }
  decided_ = true;
  try {
    finish();
  } catch (const InputError& error) {
    throw withOutcome(error,
                      "then, before you start the game, run `seam history` on the world to finish the job");
  }
}

void FileCommit::makeDrafts(const Workers& workers) {
  const auto heedInterrupt = [] {
    if (InterruptGuard::noted()) throw InputError({}, "it was interrupted", "run it again");
  };
  for (const Step& step : steps_) requireWritable(pathIn(root_, step.name));
  makeFolders(root_ / kJournalFolder);
  saveList(kDraftList);
  std::set<fs::path> folders;
  for (const Step& step : steps_) folders.insert(draftOf(pathIn(root_, step.name)).parent_path());
  for (const fs::path& folder : folders) makeFolders(folder);
  workers.parallelFor(steps_.size(), [&](std::size_t index) {
    Step& step = steps_[index];
    heedInterrupt();
    step.oldSum = checksumOf(pathIn(root_, step.name));
    if (!step.removes) step.newSum = writeDraft(pathIn(root_, step.name), step.writer);
  });
  for (const fs::path& folder : folders) {
    requireWritable(folder);
    syncFolder(folder);
  }
  for (const Step& step : steps_) {
    if (!isOpenForWriting(pathIn(root_, step.name))) continue;
    throw InputError({pathIn(root_, step.name).string()}, "another program has it open for writing",
                     "close the game and any world editor");
  }
  heedInterrupt();
}

/// A draft goes in the very step that replaces its file, so it tells even if the game has saved the file
/// since.
bool FileCommit::isReplaced(const Step& step) const {
  if (!decided_ || isPresent(draftOf(pathIn(root_, step.name)))) return false;
  return step.oldSum == step.newSum ||
         checksumOf(pathIn(root_, step.name)) != step.oldSum;  // or the draft was lost
}

bool FileCommit::canFinish() const {
  return decided_ && std::ranges::all_of(steps_, [&](const Step& step) {
           const fs::path file = pathIn(root_, step.name);
           return step.removes || isReplaced(step) ||
                  (checksumOf(file) == step.oldSum && isPresent(draftOf(file)) &&
                   checksumOf(draftOf(file)) == step.newSum);
         });
}

std::map<std::string, bool> FileCommit::progress() const {
  std::map<std::string, bool> replaced;
  for (const Step& step : steps_) {
    if (!step.removes && !isInJournalFolder(step.name)) replaced[step.name] = isReplaced(step);
  }
  return replaced;
}

void FileCommit::finish() const {
  const auto groupOf = [&](const Step& step) {
    return std::pair(draftOf(pathIn(root_, step.name)).parent_path(), step.removes);
  };
  for (std::size_t index = 0; index < steps_.size(); ++index) {
    const Step& step = steps_[index];
    const fs::path file = pathIn(root_, step.name);
    if (step.removes) {
      if (checksumOf(file) == step.oldSum) removeFile(file);  // else it is the game's by now
    } else if (isPresent(draftOf(file))) {
      replaceWithDraft(file);
    }
    // The order has to hold through a power cut too.
    const auto group = groupOf(step);
    if ((index + 1 == steps_.size() || groupOf(steps_[index + 1]) != group) && isPresent(group.first))
      syncFolder(group.first);
  }
  removeEmptied();
  // Alone, the list of drafts would mean that nothing was done.
  for (const std::string_view list : {kDraftList, kCommitList}) {
    removeFile(root_ / kJournalFolder / list);
    syncFolder(root_ / kJournalFolder);
  }
  removeIfEmpty(root_ / kJournalFolder);
}

void FileCommit::abandon() const {
  const fs::path folder = root_ / kJournalFolder;
  if (isUnderWay(root_)) {  // beside that list, a draft that is gone would pass for a file replaced
    removeFile(folder / kCommitList);
    syncFolder(folder);
  }
  for (const Step& step : steps_) removeFile(draftOf(pathIn(root_, step.name)));
  removeEmptied();
  removeFile(folder / kDraftList);
  sweepDrafts(folder);
}

/// A datapack's own folders go with it, whichever job made them.
void FileCommit::removeEmptied() const {
  for (const Step& step : steps_) {
    for (fs::path path = step.name; path.has_relative_path(); path = path.parent_path()) {
      const std::string name = path.generic_string();
      if (purpose_.created.contains(name) || (name != step.name && isStageableFile(name)))
        removeIfEmpty(pathIn(root_, path));
    }
  }
}
}  // namespace seam
