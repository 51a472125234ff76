#include "libworld/journal/world_change.h"

#include <fmt/core.h>

#include <ctime>
#include <ranges>
#include <set>

#include "libsurvey/files.h"
#include "libworld/anvil/chunk_reader.h"
#include "libworld/anvil/region_format.h"
#include "libworld/anvil/region_writer.h"
#include "libworld/anvil/repack.h"
#include "libworld/era/versions.h"
#include "libworld/journal/file_commit.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
constexpr std::size_t kMostRegionBytes = std::size_t{2} << 30;

LargeRecords largeRecordsOf(const World& world) {
  return world.dataVersion.value_or(kFirstWithExternalChunks) >= kFirstWithExternalChunks
             ? LargeRecords::External
             : LargeRecords::Inline;
}

/// Tells which records have a file of their own, and lists each folder once.
class ExternalFiles {
 public:
  explicit ExternalFiles(const World& saved) {
    for (const RecordKind kind : kRecordKinds) {
      const fs::path folder = saved.folder / folderName(kind);
      if (!isPresent(folder)) continue;
      std::error_code error;
      for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (entry.path().extension() == ".mcc")
          names_[indexOf(kind)].insert(entry.path().filename().string());
      }
      if (error) failOnFile(folder, "list", error);
    }
  }

  [[nodiscard]] bool has(RecordKey key) const {
    const std::set<std::string>& names = names_[indexOf(key.kind)];
    return !names.empty() && names.contains(region_format::externalName(key.at));
  }

 private:
  std::array<std::set<std::string>, std::size(kRecordKinds)> names_;
};

/// A record's own file and its region file cannot be replaced in one step. So that the chunk can be read in
/// between, the new record takes the compression that the region file gives for the old one.
void matchExternalCompression(const World& saved, StagedWorld& staged) {
  const ExternalFiles external(saved);
  for (const RecordKey key : staged.stagedRecords()) {
    if (!external.has(key)) continue;
    try {
      const MaybeRecord old = readRecord(saved, key);
      const MaybeRecord next = readRecord(staged.world(), key);
      if (old && next && isLarge(*next)) staged.put(key.kind, key.at, repack(*next, old->compression));
    } catch (const DamagedData&) {
      continue;  // it cannot be read now either
    }
  }
}

/// Adds the steps that turn the saved records into the wanted ones.
void addRecordSteps(FileCommit& commit, const World& saved, const World& wanted,
                    const std::set<RecordKey>& keys) {
  const std::string folder = dimensionFolderName(saved);
  const LargeRecords large = largeRecordsOf(saved);
  std::map<std::pair<RecordKind, RegionPos>, std::vector<ChunkPos>> regions;
  std::vector<std::string> outgrown;
  const ExternalFiles external(saved);
  for (const RecordKey key : keys) {
    MaybeRecord record = readRecord(wanted, key);
    try {
      if (record == readRecord(saved, key)) continue;
    } catch (const DamagedData&) {  // NOLINT(bugprone-empty-catch): a forced undo replaces it
    }
    regions[{key.kind, RegionPos::of(key.at.origin())}].push_back(key.at);
    if (record && isLarge(*record) && large == LargeRecords::External) {
      commit.write(externalFileName(folder, key),
                   [record = std::move(record)](const ByteSink& sink) { sink(record->packed); });
    } else if (external.has(key)) {
      outgrown.push_back(externalFileName(folder, key));
    }
  }
  const auto seconds = static_cast<std::uint32_t>(std::time(nullptr));
  for (auto& [region, chunks] : regions) {
    const std::string name = regionFileName(folder, {region.first, chunks.front()});
    commit.write(name, [=, &saved, &source = wanted.records(region.first),
                        chunks = std::move(chunks)](const ByteSink& sink) {
      const fs::path file = pathIn(saved.root, name);
      std::string bytes = isPresent(file) ? readFile(file, kMostRegionBytes) : "";
      rewriteRegion(bytes, chunks, source, large, seconds);
      sink(bytes);
    });
  }
  for (std::string& name : outgrown) commit.remove(std::move(name));
}

std::set<std::string> pathsCreatedBy(const JobEntry& job, const World& world) {
  const std::string folder = dimensionFolderName(world);
  std::set<std::string> files(job.files.begin(), job.files.end());
  std::set<std::pair<RecordKind, RegionPos>> regions;
  for (const ChangedChunk& chunk : job.chunks) {
    for (const RecordKind kind : kRecordKinds) {
      if (chunk.kinds[indexOf(kind)] && regions.emplace(kind, RegionPos::of(chunk.at.origin())).second)
        files.insert(regionFileName(folder, {kind, chunk.at}));
    }
  }
  std::set<std::string> created;
  for (const std::string& file : files) {
    for (fs::path path = file; !path.empty() && !isPresent(pathIn(world.root, path));
         path = path.parent_path())
      created.insert(path.generic_string());
  }
  return created;
}

std::string fileOfRecord(const std::string& dimensionFolder, RecordKind kind, const std::string& file) {
  return (fs::path(dimensionFolder) / folderName(kind) / file).lexically_normal().generic_string();
}
}  // namespace

std::string dimensionFolderName(const World& world) {
  return world.folder.lexically_relative(world.root).generic_string();
}

std::string regionFileName(const std::string& dimensionFolder, RecordKey key) {
  return fileOfRecord(dimensionFolder, key.kind, region_format::fileName(RegionPos::of(key.at.origin())));
}

std::string externalFileName(const std::string& dimensionFolder, RecordKey key) {
  return fileOfRecord(dimensionFolder, key.kind, region_format::externalName(key.at));
}

WorldChange::WorldChange(World saved)
    : saved_(std::move(saved)),
      undone_(&saved_),
      job_(&undone_),
      history_(readHistory(saved_.world().root)) {}

UndoReport WorldChange::undo(const JobEntry& job, UndoRisks risks, const Workers& workers) {
  const JobEntry& undone = undoneJobs_.emplace_back(job);
  std::erase_if(history_, [&](const JobEntry& other) { return other.fileName() == undone.fileName(); });
  UndoReport report = stageUndo(undone, history_, undone_, risks, workers);
  matchExternalCompression(saved_.world(), undone_);
  return report;
}

JobEntry WorldChange::describeJob(JobKind kind, std::string name, std::string about) {
  const World& world = job_.before();
  JobEntry job{.number = 1,
               .name = std::move(name),
               .kind = kind,
               .dimension = world.dimension,
               .time = std::time(nullptr),
               .about = std::move(about),
               .files = job_.stagedFiles()};
  for (const std::vector<JobEntry>* jobs : {&history_, &undoneJobs_}) {
    for (const JobEntry& other : *jobs) job.number = std::max(job.number, other.number + 1);
  }
  matchExternalCompression(saved_.world(), job_);
  std::map<ChunkPos, ChangedChunk> changed;
  for (const RecordKey key : job_.stagedRecords()) {
    MaybeRecord before;
    try {
      before = readRecord(world, key);
    } catch (const DamagedData& damage) {
      throw InputError({},
                       describeDamage(world.records(key.kind), key.at, damage) + ", and would be overwritten",
                       "repair or delete that chunk first, with MCA Selector for instance");
    }
    const MaybeRecord after = readRecord(job_.world(), key);
    if (after == before) continue;
    if (after && isLarge(*after) && largeRecordsOf(world) == LargeRecords::Inline &&
        !(before && isLarge(*before))) {
      throw InputError(
          {world.records(key.kind).fileOf(key.at), fmt::format("chunk {},{}", key.at.x, key.at.z)},
          "it would take over 1 MiB, which the game cannot read before 1.15",
          "open the world in a later release first, or leave that chunk out");
    }
    changed.try_emplace(key.at, ChangedChunk{key.at}).first->second.kinds.set(indexOf(key.kind));
  }
  for (const auto& entry : changed) job.chunks.push_back(entry.second);
  job.created = pathsCreatedBy(job, world);
  for (const JobEntry& undone : undoneJobs_) job.created.insert_range(undone.created);
  return job;
}

FileChange WorldChange::fileChange(const std::string& name) const {
  FileChange change{.before = undone_.readFile(name), .after = job_.readFile(name)};
  change.original = change.before;
  for (const JobEntry& other : history_) {
    if (!other.needsFile(name)) continue;
    const FileChange earlier = JournalReader(saved_.world().root, other).file(name);
    if (earlier.after == change.before) change.original = earlier.original;
  }
  return change;
}

void WorldChange::commit(const JobEntry* made, const Workers& workers) {
  CommitPurpose purpose{
      .title = made ? fmt::format("the {}{}", undoneJobs_.empty() ? "" : "redo of ", made->title())
                    : "the undo of " + undoneJobs_.back().title(),
      .name = (made ? *made : undoneJobs_.back()).name,
      .folder = dimensionFolderName(saved_.world()),
      .made = made ? made->number : 0};
  if (made) purpose.created = made->created;
  for (const JobEntry& job : undoneJobs_) {
    purpose.undone.push_back(job.number);
    purpose.created.insert_range(job.created);
  }
  // What a job has staged is written only with its journal.
  const StagedWorld& last = made ? job_ : undone_;
  std::set<RecordKey> keys;
  std::set<std::string, std::greater<>> files;  // pack.mcmeta first
  for (const StagedWorld* layer : {&std::as_const(undone_), &last}) {
    for (const RecordKey key : layer->stagedRecords()) keys.insert(key);
    for (const std::string& name : layer->stagedFiles()) files.insert(name);
  }

  // No chunk ever names a biome whose datapack is missing, and no change is ever without its journal.
  FileCommit commit(saved_.world().root, purpose);
  if (made) {
    commit.write(made->fileName(), [&](const ByteSink& sink) {
      const auto leaveOut = [](RecordKind, const DamagedData&) {};  // the job has not changed it
      writeJournal(
          sink, *made, [&](const std::string& name) { return fileChange(name); },
          [&](const ChangedChunk& chunk) {
            return ChunkChange{readRecords(job_.before(), chunk.at, leaveOut),
                               readRecords(job_.world(), chunk.at, leaveOut)};
          });
    });
  }
  for (const std::string& name : files | std::views::reverse) {
    if (const MaybeFile bytes = last.readFile(name); bytes && bytes != saved_.readFile(name))
      commit.write(name, [bytes](const ByteSink& sink) { sink(*bytes); });
  }
  addRecordSteps(commit, saved_.world(), last.world(), keys);
  for (const std::string& name : files) {
    if (!last.readFile(name) && saved_.readFile(name)) commit.remove(name);
  }
  for (const JobEntry& job : undoneJobs_) commit.remove(job.fileName());
  commit.run(workers, [&] {
    for (const RecordKind kind : kRecordKinds) saved_.world().records(kind).closeFiles();
  });
}
}  // namespace seam
