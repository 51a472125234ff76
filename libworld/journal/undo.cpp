#include "libworld/journal/undo.h"

#include <fmt/core.h>

#include <set>

#include "libworld/anvil/chunk_reader.h"
#include "libworld/anvil/compressor.h"
#include "libworld/each_chunk.h"

namespace seam {
namespace {
constexpr std::array kPlainParts{&ChunkNbt::blocks, &ChunkNbt::entities, &ChunkNbt::poi};
constexpr std::size_t kBlocksIndex = indexOf(RecordKind::Region);
constexpr std::string_view kForceRemedy = "or run `seam undo` with --force";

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
};

struct MergeTools {
  MergeTools(const World& world, const AddedEntities& added) : merger(world, added) {}
  Decompressor decompress;
  Compressor compress;
  ChunkMerger merger;
};

/// A record that was damaged before the job, which left it alone, counts as none.
ChunkNbt inflateRecords(const ChunkRecords& records, Decompressor& decompress) {
  ChunkNbt plain;
  for (std::size_t kind = 0; kind < records.size(); ++kind) {
    try {
      if (const MaybeRecord& record = records[kind])
        plain.*kPlainParts[kind] = decompress(record->compression, record->packed);
    } catch (const DamagedData&) {
      (plain.*kPlainParts[kind]).clear();
    }
  }
  return plain;
}

class JobUndoer {
 public:
  JobUndoer(const JobEntry& job, StagedWorld& staged, UndoRisks risks, const Workers& workers)
      : job_(job), staged_(staged), world_(staged.world()), risks_(risks), workers_(workers) {}

  UndoReport run(std::span<const JobEntry> others) {
    JournalReader journal(world_.root, job_);
    for (const ChangedChunk& chunk : job_.chunks) restoreOrSetAside(chunk, journal.nextChunk());
    mergeDrifted();
    if (risks_ == UndoRisks::Refuse) refuseRisks();
    if (removed_ < added_.size()) removeStrays();
    for (const std::string& name : job_.files) restoreFile(name, journal.file(name), others);
    return std::move(report_);
  }

 private:
  void stage(std::size_t kind, ChunkPos at, MaybeRecord record) {
    record ? staged_.put(kRecordKinds[kind], at, std::move(*record)) : staged_.erase(kRecordKinds[kind], at);
  }

  void restoreOrSetAside(const ChangedChunk& chunk, ChunkChange change) {
    bool damaged = false;
    const ChunkRecords now = readRecords(world_, chunk.at, [&](RecordKind kind, const DamagedData&) {
      damaged |= chunk.kinds[indexOf(kind)];
    });
    if (!damaged && (now == change.after || now == change.before)) {
      for (std::size_t kind = 0; kind < now.size(); ++kind) {
        if (chunk.kinds[kind]) stage(kind, chunk.at, std::move(change.before[kind]));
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
    constexpr std::size_t kEntitiesIndex = indexOf(RecordKind::Entities);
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
              if (chunk.changedKinds[kind]) stage(kind, chunk.at, chunk.change.before[kind]);
            }
          } catch (const InputError& error) {
            throw error.inFile(world_.chunks->fileOf(chunk.at));
          }
          chunk.change = {};
        });
    report_.merged = drifted_.size();
    for (const Drifted& chunk : drifted_) {
      report_.conflicts.insert(report_.conflicts.end(), chunk.conflicts.begin(), chunk.conflicts.end());
      report_.overwritten.insert(report_.overwritten.end(), chunk.damage.begin(), chunk.damage.end());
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
    if (job_.kind == JobKind::Port && risks_ == UndoRisks::Refuse)
      chunk.containers = changedContainers(after, now);
    MergedChunk merged = tools.merger.merge(chunk.at, before, after, now);
    chunk.conflicts = std::move(merged.conflicts);
    chunk.entitiesRemoved = merged.entitiesRemoved;
    for (std::size_t kind = 0; kind < kPlainParts.size(); ++kind) {
      const std::string& restored = merged.restored.*kPlainParts[kind];
      if (chunk.damagedKinds[kind] ? !chunk.changedKinds[kind] : restored == now.*kPlainParts[kind]) continue;
      stage(kind, chunk.at,
            restored == before.*kPlainParts[kind] ? chunk.change.before[kind] : pack(restored, tools));
    }
  }

  static MaybeRecord pack(const std::string& plain, MergeTools& tools) {
    return plain.empty() ? std::nullopt : MaybeRecord(tools.compress(plain));
  }

  void refuseRisks() const {
    constexpr std::size_t kMostNamed = 5;
    if (!report_.overwritten.empty()) {
      throw InputError(
          {}, fmt::format("{}, so undoing {} would overwrite it", report_.overwritten.front(), job_.title()),
          fmt::format("repair the chunk, {} to put back what it held before", kForceRemedy));
    }
    std::size_t count = 0;
    std::string named;
    for (const Drifted& chunk : drifted_) {
      for (const Conflict& container : chunk.containers) {
        if (count++ < kMostNamed)
          named += fmt::format("\n      {} at {} {} {}", container.name, container.at.x, container.at.y,
                               container.at.z);
      }
    }
    if (count == 0) return;
    throw InputError(
        {world_.path.string()},
        fmt::format(
            "containers have changed since {} ({} in all), so undoing it could lose items or double them:{}",
            job_.title(), count, named),
        fmt::format("put the items back as they were, {} to leave those containers standing", kForceRemedy));
  }

  /// Ring by ring round the job's chunks, as far as an animal is likely to have walked.
  void removeStrays() {
    constexpr int kRings = 8;
    std::set<ChunkPos> seen;
    for (const ChangedChunk& chunk : job_.chunks) seen.insert(chunk.at);
    std::vector<ChunkPos> ring(seen.begin(), seen.end());
    for (int rings = 0; rings < kRings && removed_ + report_.strays < added_.size(); ++rings) {
      for (const ChunkPos inner : std::exchange(ring, {})) {
        forEachSquare<ChunkPos>(inner.box().grown(1), [&](ChunkPos at) {
          if (seen.insert(at).second) ring.push_back(at);
        });
      }
      std::atomic<std::size_t> found = 0;
      forEachChunk(
          ring.size(), workers_, [&] { return MergeTools(world_, added_); },
          [&](MergeTools& tools, std::size_t index) { found += removeStraysIn(ring[index], tools); });
      report_.strays += found;
    }
  }

  std::size_t removeStraysIn(ChunkPos at, MergeTools& tools) {
    constexpr int kEntitiesApartVersion = 2681;
    try {
      ChunkRecords records{std::nullopt, readRecord(world_, {RecordKind::Entities, at})};
      // An animal can only have walked into a chunk that the game has loaded, and so upgraded.
      if (world_.dataVersion.value_or(0) < kEntitiesApartVersion)
        records[kBlocksIndex] = readRecord(world_, {RecordKind::Region, at});
      if (records == ChunkRecords{}) return 0;
      const ChunkNbt now = inflateRecords(records, tools.decompress);
      const MergedChunk merged = tools.merger.removeStrays(now);
      for (std::size_t kind = 0; kind < kPlainParts.size(); ++kind) {
        const std::string& restored = merged.restored.*kPlainParts[kind];
        if (restored != now.*kPlainParts[kind]) stage(kind, at, pack(restored, tools));
      }
      return merged.entitiesRemoved;
    } catch (const DamagedData&) {
      return 0;  // it is none of the job's
    }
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
