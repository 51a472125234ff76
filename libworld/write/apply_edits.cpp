#include "libworld/write/apply_edits.h"

#include <fmt/core.h>

#include <mutex>

#include "libsurvey/error.h"
#include "libworld/anvil/chunk_reader.h"
#include "libworld/anvil/compressor.h"
#include "libworld/each_chunk.h"
#include "libworld/write/chunk_editor.h"

namespace seam {
namespace {
using EditedChunks = std::vector<const EditedChunk*>;

/// The blocks that the edited chunks hold already, each with its oldest version. A job that moves the ground
/// about may meet blocks that are newer than our list, or of a snapshot.
class BlocksInUse {
 public:
  BlocksInUse(const World& world, const EditedChunks& chunks) : world_(world), chunks_(chunks) {}

  bool has(std::string_view name, int dataVersion) {
    const std::scoped_lock lock(reading_);
    if (oldest_.empty()) readAll();
    const auto found = oldest_.find(name);
    return found != oldest_.end() && found->second <= dataVersion;
  }

 private:
  void readAll() {
    ChunkReader reader(*world_.chunks);
    for (const EditedChunk* edited : chunks_) {
      const Chunk* chunk = reader.read(edited->position());
      for (const Section& section : chunk ? chunk->sections() : std::span<const Section>()) {
        for (const PaletteEntry& entry : chunk->palette(section)) {
          int& oldest = oldest_.try_emplace(std::string(entry.name), chunk->dataVersion()).first->second;
          oldest = std::min(oldest, chunk->dataVersion());
        }
      }
    }
  }

  const World& world_;
  const EditedChunks& chunks_;
  std::mutex reading_;
  std::map<std::string, int, std::less<>> oldest_;
};

struct FinishedChunk {
  std::array<MaybeRecord, std::size(kRecordKinds)> records;
  AppliedEdits counts;
};

class EditRun {
 public:
  EditRun(const EditSet& edits, const World& world, const Workers& workers)
      : edits_(edits), world_(world), workers_(workers), chunks_(edits.chunks()), inUse_(world, chunks_) {
    std::erase_if(chunks_,
                  [](const EditedChunk* chunk) { return chunk->clearItems.none() && chunk->unchanged(); });
  }

  [[nodiscard]] const EditedChunks& chunks() const { return chunks_; }

  /// Light crosses borders, so each chunk from before 1.14 is first lit alone, and then beside its
  /// neighbours.
  std::vector<FinishedChunk> finish(const Progress& progress) {
    borders_.resize(chunks_.size());
    const auto isOld = [&](const EditedChunk* chunk) {
      return edits_.dataVersion(chunk->position()) < kFirstWithLightFlag;
    };
    if (std::ranges::any_of(chunks_, isOld)) {
      forEach([&](Tools& tools, std::size_t index) {
        if (isOld(chunks_[index])) borders_[index] = tools.editor.lightAtBorders(*chunks_[index]);
      });
    }
    std::vector<FinishedChunk> finished(chunks_.size());
    std::atomic<std::size_t> done = 0;
    forEach([&](Tools& tools, std::size_t index) {
      EditedRecords edited = tools.editor.edit(*chunks_[index], lightRound(chunks_[index]->position()));
      for (std::size_t kind = 0; kind < edited.nbt.size(); ++kind) {
        if (!edited.nbt[kind].empty()) finished[index].records[kind] = tools.compress(edited.nbt[kind]);
      }
      finished[index].counts = std::move(edited.counts);
      if (progress) progress(++done, chunks_.size());
    });
    return finished;
  }

 private:
  struct Tools {
    ChunkEditor editor;
    Compressor compress;
  };

  /// Of several faults, the first chunk's is thrown, whichever thread met it.
  void forEach(const std::function<void(Tools&, std::size_t)>& visit) {
    std::vector<std::optional<InputError>> faults(chunks_.size());
    std::atomic<std::size_t> firstFault = chunks_.size();
    const auto makeTools = [&] { return Tools{{world_, edits_, vouch_}, {}}; };
    forEachChunk(chunks_.size(), workers_, makeTools, [&](Tools& tools, std::size_t index) {
      if (index > firstFault) return;
      const ChunkPos at = chunks_[index]->position();
      const auto fail = [&](const std::string& cause, const std::string& remedy) {
        faults[index].emplace(
            Place{world_.records(tools.editor.reading()).fileOf(at), fmt::format("chunk {},{}", at.x, at.z)},
            cause, remedy);
        firstFault = index;
      };
      try {
        visit(tools, index);
      } catch (const DamagedData& damage) {
        fail(fmt::format("it is damaged: {}", damage.what()),
             "restore that file from a backup, or delete the chunk with MCA Selector");
      } catch (const InputError& error) {
        fail(fmt::format("it cannot be written: {}", error.cause()), error.remedy());
      }
    });
    for (const std::optional<InputError>& fault : faults) {
      if (fault) throw InputError(*fault);
    }
  }

  [[nodiscard]] LightFromOutside lightRound(ChunkPos at) const {
    LightFromOutside light{};
    for (std::size_t side = 0; side < light.size(); ++side) {
      const ChunkPos beside{at.x + kChunkSides[side].x, at.z + kChunkSides[side].z};
      const auto found = std::ranges::lower_bound(chunks_, beside, {}, &EditedChunk::position);
      if (found == chunks_.end() || (*found)->position() != beside) continue;
      if (const auto& faces = borders_[static_cast<std::size_t>(found - chunks_.begin())])
        light[side] = &(*faces)[side ^ 1];
    }
    return light;
  }

  const EditSet& edits_;
  const World& world_;
  const Workers& workers_;
  EditedChunks chunks_;
  BlocksInUse inUse_;
  VouchForBlock vouch_ = [this](BlockId block, int version) {
    return inUse_.has(edits_.blocks().name(block), version);
  };
  std::vector<std::unique_ptr<LightFaces>> borders_;
};
}  // namespace

void AppliedEdits::add(const AppliedEdits& more) {
  for (const auto count :
       {&AppliedEdits::chunks, &AppliedEdits::blocks, &AppliedEdits::biomeCells,
        &AppliedEdits::blockEntitiesAdded, &AppliedEdits::blockEntitiesRemoved, &AppliedEdits::entitiesAdded,
        &AppliedEdits::entitiesSkipped, &AppliedEdits::itemsCleared}) {
    this->*count += more.*count;
  }
  standIns.insert_range(more.standIns);
}

AppliedEdits applyEdits(const EditSet& edits, StagedWorld& staged, const Workers& workers,
                        const Progress& progress) {
  EditRun run(edits, staged.world(), workers);
  std::vector<FinishedChunk> finished = run.finish(progress);
  AppliedEdits total;
  for (std::size_t index = 0; index < finished.size(); ++index) {
    bool changed = false;
    for (const RecordKind kind : kRecordKinds) {
      MaybeRecord& record = finished[index].records[static_cast<std::size_t>(kind)];
      changed |= record.has_value();
      if (record) staged.put(kind, run.chunks()[index]->position(), std::move(*record));
    }
    total.chunks += changed ? 1 : 0;
    total.add(finished[index].counts);
  }
  return total;
}
}  // namespace seam
