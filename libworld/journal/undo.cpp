#include "libworld/journal/undo.h"

#include <fmt/core.h>

#include "libworld/anvil/chunk_reader.h"
#include "libworld/each_chunk.h"
#include "libworld/era/words.h"
#include "libworld/journal/merge_tools.h"
#include "libworld/journal/strays.h"

namespace seam {
namespace {
constexpr std::string_view kForceRemedy = "or run `seam undo` with --force";

/// A line for each of the first few.
std::string listFirst(std::span<const Conflict> conflicts) {
  constexpr std::size_t kMostNamed = 5;
  std::string lines;
  for (const auto& [kind, at, name] : conflicts.first(std::min(conflicts.size(), kMostNamed)))
    lines += fmt::format("\n      {} at {} {} {}", name, at.x, at.y, at.z);
  return lines;
}

/// A chunk that is no longer as the job left it.
struct Drifted {
  ChunkPos at;
  ChunkChange change;
  decltype(ChangedChunk::kinds) changedKinds;
  decltype(ChangedChunk::kinds) damagedKinds;  // these count as not having changed since
  std::vector<Conflict> conflicts;
  std::vector<Conflict> containers;
  std::vector<std::string> damage;
  std::size_t entitiesRemoved = 0;
  bool otherLand = false;
};

class JobUndoer {
 public:
  JobUndoer(const JobEntry& job, StagedWorld& staged, UndoRisks risks, const Workers& workers)
      : job_(job), staged_(staged), world_(staged.world()), risks_(risks), workers_(workers) {}

  UndoReport run(std::span<const JobEntry> others) {
    JournalReader journal(world_.root, job_);
    for (const ChangedChunk& chunk : job_.chunks) restoreOrSetAside(chunk, journal.nextChunk());
    mergeDrifted();
    if (risks_ == UndoRisks::Refuse) refuseRisks();
    removeStrays(job_, added_, added_.size() - std::min(removed_, added_.size()), staged_, report_, workers_);
    for (const std::string& name : job_.files) restoreFile(name, journal.file(name), others);
    return std::move(report_);
  }

 private:
  void restoreOrSetAside(const ChangedChunk& chunk, ChunkChange change) {
    bool damaged = false;
    const ChunkRecords now = readRecords(world_, chunk.at, [&](RecordKind kind, const DamagedData&) {
      damaged |= chunk.kinds[indexOf(kind)];
    });
    if (!damaged && (now == change.after || now == change.before)) {
      for (std::size_t kind = 0; kind < now.size(); ++kind) {
        if (chunk.kinds[kind]) staged_.stage({kRecordKinds[kind], chunk.at}, std::move(change.before[kind]));
      }
      ++report_.restored;
    } else if (!damaged && change.after[kBlocksIndex] && !now[kBlocksIndex]) {
      ++report_.deleted;
    } else {
      drifted_.push_back({chunk.at, std::move(change), chunk.kinds});
    }
  }

  /// An animal that has left its chunk has changed that chunk, so only the drifted ones can have lost any.
  void noteAddedEntities() {
    Decompressor decompress;
    for (const Drifted& chunk : drifted_) {
      const auto holders = [&](const ChunkRecords& records) {
        const bool apart = chunk.change.after[kEntitiesIndex].has_value();
        return inflateRecords({apart ? std::nullopt : records[kBlocksIndex], records[kEntitiesIndex]},
                              decompress);
      };
      try {
        added_.note(holders(chunk.change.before), holders(chunk.change.after));
      } catch (const DamagedData&) {
        continue;  // its merge will say so
      }
    }
  }

  void mergeDrifted() {
    noteAddedEntities();
    forEachChunk(
        drifted_.size(), workers_, [&] { return MergeTools(world_, added_); },
        [&](MergeTools& tools, std::size_t index) {
          Drifted& chunk = drifted_[index];
          try {
            merge(chunk, tools);
          } catch (const DamagedData& damage) {
            chunk.damage.push_back(describeDamage(*world_.chunks, chunk.at, damage));
            for (std::size_t kind = 0; kind < kPlainParts.size(); ++kind) {
              if (chunk.changedKinds[kind])
                staged_.stage({kRecordKinds[kind], chunk.at}, chunk.change.before[kind]);
            }
          } catch (const InputError& error) {
            throw error.inFile(world_.chunks->fileOf(chunk.at));
          }
          chunk.change = {};
        });
    for (const Drifted& chunk : drifted_) {
      ++(chunk.otherLand ? report_.deleted : report_.merged);
      report_.conflicts.append_range(chunk.conflicts);
      report_.overwritten.append_range(chunk.damage);
      removed_ += chunk.entitiesRemoved;
    }
  }

  ChunkNbt readNow(Drifted& chunk, const ChunkNbt& after, Decompressor& decompress) const {
    ChunkNbt now;
    for (const RecordKind kind : kRecordKinds) {
      std::string& plain = now.*kPlainParts[indexOf(kind)];
      try {
        if (const MaybeRecord record = readRecord(world_, {kind, chunk.at}))
          plain = decompress(record->compression, record->packed);
      } catch (const DamagedData& damage) {
        plain = after.*kPlainParts[indexOf(kind)];
        chunk.damagedKinds.set(indexOf(kind));
        if (chunk.changedKinds[indexOf(kind)])
          chunk.damage.push_back(describeDamage(world_.records(kind), chunk.at, damage));
      }
    }
    return now;
  }

  void merge(Drifted& chunk, MergeTools& tools) {
    const ChunkNbt before = inflateRecords(chunk.change.before, tools.decompress);
    const ChunkNbt after = inflateRecords(chunk.change.after, tools.decompress);
    const ChunkNbt now = readNow(chunk, after, tools.decompress);
    MergedChunk merged = tools.merger.merge(chunk.at, before, after, now);
    chunk.otherLand = merged.otherLand;
    if (chunk.otherLand) return;
    if (job_.kind == JobKind::Port && risks_ == UndoRisks::Refuse)
      chunk.containers = changedContainers(after, now);
    chunk.conflicts = std::move(merged.conflicts);
    chunk.entitiesRemoved = merged.entitiesRemoved;
    for (std::size_t kind = 0; kind < kPlainParts.size(); ++kind) {
      const std::string& restored = merged.restored.*kPlainParts[kind];
      if (chunk.damagedKinds[kind] ? !chunk.changedKinds[kind] : restored == now.*kPlainParts[kind]) continue;
      staged_.stage({kRecordKinds[kind], chunk.at},
                    restored == before.*kPlainParts[kind] ? chunk.change.before[kind] : tools.pack(restored));
    }
  }

  void refuseRisks() const {
    if (!report_.overwritten.empty()) {
      throw InputError(
          {}, fmt::format("{}, so undoing {} would overwrite it", report_.overwritten.front(), job_.title()),
          fmt::format("repair the chunk, {} to put back what it held before", kForceRemedy));
    }
    std::vector<Conflict> containers;
    for (const Drifted& chunk : drifted_) containers.append_range(chunk.containers);
    if (!containers.empty()) {
      throw InputError({world_.path.string()},
                       fmt::format("containers have changed since {} ({} in all), so undoing it could lose "
                                   "items or double them:{}",
                                   job_.title(), containers.size(), listFirst(containers)),
                       fmt::format("put the items back as they were, {} to leave those containers standing",
                                   kForceRemedy));
    }
    std::vector<Conflict> writings = report_.conflicts;
    std::erase_if(writings, [](const Conflict& conflict) {
      return conflict.kind != Conflict::Kind::Outdated ||
             !fitsPatterns(conflict.name, "*_sign *_banner *_head *_skull");
    });
    if (writings.empty()) return;
    throw InputError({world_.path.string()},
                     fmt::format("the game has upgraded chunks since {}, so undoing it would lose the "
                                 "pattern, owner or styled text of "
                                 "blocks that it removed ({} in all):{}",
                                 job_.title(), writings.size(), listFirst(writings)),
                     fmt::format("undo it in a backup from before the upgrade, {} to bring those back plain",
                                 kForceRemedy));
  }

  void restoreFile(const std::string& name, const FileChange& change, std::span<const JobEntry> others) {
    const auto neededBy = [&](bool later) {
      return std::ranges::any_of(others, [&](const JobEntry& other) {
        return (other.number > job_.number) == later && other.needsFile(name);
      });
    };
    const MaybeFile now = staged_.readFile(name);
    if (neededBy(true) || neededBy(false)) report_.sharedFiles.push_back(name);
    const MaybeFile& wanted = neededBy(false) ? change.before : change.original;
    if (neededBy(true) || now == wanted || !now) return;
    if (now != change.after && now != change.before) return report_.editedFiles.push_back(name);
    wanted ? staged_.putFile(name, *wanted) : staged_.eraseFile(name);
  }

  const JobEntry& job_;
  StagedWorld& staged_;
  const World& world_;
  UndoRisks risks_;
  const Workers& workers_;
  std::vector<Drifted> drifted_;
  AddedEntities added_;
  std::size_t removed_ = 0;
  UndoReport report_;
};
}  // namespace

UndoReport stageUndo(const JobEntry& job, std::span<const JobEntry> others, StagedWorld& staged,
                     UndoRisks risks, const Workers& workers) {
  return JobUndoer(job, staged, risks, workers).run(others);
}

std::vector<JobEntry> undoOrder(const JobEntry& job, std::span<const JobEntry> history) {
  std::vector<JobEntry> order;
  for (const JobEntry& other : history) {
    if (other.number < job.number) continue;
    if (other.fault) throw InputError(*other.fault);
    if (other.number == job.number ||
        std::ranges::any_of(order, [&](const JobEntry& earlier) { return earlier.overlaps(other); })) {
      order.push_back(other);
    }
  }
  std::ranges::reverse(order);
  return order;
}
}  // namespace seam
