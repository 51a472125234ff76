#include "libworld/write/merge.h"

#include "libworld/anvil/contents.h"
#include "libworld/write/block_merge.h"
#include "libworld/write/herd.h"
#include "libworld/write/old_light.h"
#include "libworld/write/resettle.h"
#include "libworld/write/side_records.h"

namespace seam {
namespace {
void parseOrClear(Chunk& chunk, std::string_view nbt) {
  nbt.empty() ? void(chunk = Chunk()) : chunk.parse(nbt);
}

/// An edit leaves a chunk's version and clocks alone, so other ones mean that it is another chunk.
bool isAnotherChunk(const Chunk& before, const Chunk& after) {
  return !before.finished() || before.dataVersion() != after.dataVersion() ||
         before.inhabitedTicks() != after.inhabitedTicks() || before.savedAtTick() != after.savedAtTick();
}
}  // namespace

void AddedEntities::note(const ChunkNbt& before, const ChunkNbt& after) {
  const Herds now(after);
  if (now.inside.entities.empty() && now.apart.entities.empty()) return;
  const std::set<std::string> earlier = Herds(before).identities();
  for (const Herd* herd : {&now.inside, &now.apart}) {
    for (const std::string& bytes : herd->entities) {
      const Nbt entity = Nbt::compound(bytes);
      if (std::string identity = identityOf(entity); !earlier.contains(identity))
        claimed_.emplace(std::move(identity), isClaimed(entity));
    }
  }
}

std::optional<bool> AddedEntities::claimed(const std::string& uuid) const {
  const auto found = claimed_.find(uuid);
  return found == claimed_.end() ? std::nullopt : std::optional(found->second);
}

class ChunkMerger::Tools {
 public:
  Tools(const World& world, const AddedEntities& added)
      : added_(added), decoder_(world, blocks_), encoder_(world, blocks_), blockMerge_(decoder_, encoder_) {}

  MergedChunk merge(ChunkPos at, const ChunkNbt& before, const ChunkNbt& after, const ChunkNbt& now) {
    MergedChunk merged{now};
    Herds herds(now);
    herds.inside.remove(added_, merged);
    herds.apart.remove(added_, merged);
    if (now == after) return {before, {}, merged.entitiesRemoved};
    const Herds earlier(before);
    const Herds later(after);
    // What the job left in place and is gone now has died or walked away.
    std::set<std::string> accounted = later.identities();
    accounted.merge(herds.identities());
    const Step step{at, before, after, now, earlier, accounted};
    mergeRegion(step, herds.inside, merged);
    if (merged.otherLand) return {.restored = now, .otherLand = true};
    mergeEntityRecord(step, herds.apart, merged);
    resettle(step, later, merged.restored);
    std::ranges::sort(merged.conflicts);
    return merged;
  }

  MergedChunk removeStrays(const ChunkNbt& now) {
    MergedChunk merged{now};
    Herds herds(now);
    herds.inside.remove(added_, merged);
    herds.apart.remove(added_, merged);
    if (herds.inside.changed) merged.restored.blocks = withHerd(now.blocks, herds.inside);
    if (herds.apart.changed) merged.restored.entities = withHerd(now.entities, herds.apart, {});
    std::ranges::sort(merged.conflicts);
    return merged;
  }

 private:
  struct Step {
    ChunkPos at;
    const ChunkNbt& before;
    const ChunkNbt& after;
    const ChunkNbt& now;
    const Herds& earlier;
    const std::set<std::string>& accounted;
  };

  std::string withHerd(const std::string& blocks, const Herd& herd) {
    now_.parse(blocks);
    ChunkDraft draft(now_, decoder_, encoder_);
    draft.entities = herd.entities;
    return draft.finish();
  }

  static std::string withHerd(const std::string& record, const Herd& herd, ChunkPos at) {
    requireWritable(herd.dataVersion);
    return withEntities(record, herd.entities, at, herd.dataVersion);
  }

  /// Comes last, since the blocks may be back byte for byte under entities that have moved.
  void resettle(const Step& step, const Herds& later, ChunkNbt& restored) {
    Herds herds(restored);
    if (herds.inside.entities.empty() && herds.apart.entities.empty()) return;
    Chunk land;
    parseOrClear(land, restored.blocks);
    parseOrClear(now_, step.now.blocks);
    if (!land.finished() || !now_.finished()) return;
    resettleAfterUndo({step.at, step.earlier, later, now_, land}, decoder_, herds);
    if (herds.inside.changed) restored.blocks = withHerd(restored.blocks, herds.inside);
    if (herds.apart.changed) restored.entities = withHerd(restored.entities, herds.apart, step.at);
  }

  void mergeRegion(const Step& step, Herd& inside, MergedChunk& merged) {
    if (step.now.blocks == step.after.blocks) {
      merged.restored.blocks = step.before.blocks;
      if (step.now.poi == step.after.poi) merged.restored.poi = step.before.poi;
      if (inside.changed && step.before.blocks == step.after.blocks)
        merged.restored.blocks = withHerd(step.now.blocks, inside);
      return;
    }
    parseOrClear(before_, step.before.blocks);
    parseOrClear(after_, step.after.blocks);
    parseOrClear(now_, step.now.blocks);
    if (!now_.finished()) return;  // it was deleted since, and the game makes it anew
    requireWritable(now_.dataVersion());
    const bool replaced = after_.finished() && isAnotherChunk(before_, after_);
    blockMerge_.compare(step.at, after_.finished() ? before_ : now_, after_.finished() ? after_ : now_, now_,
                        replaced);
    merged.otherLand = blockMerge_.isOtherLand();
    if (merged.otherLand) return;
    const bool untouched = blockMerge_.conflicts().empty() && !inside.isDear();
    if (replaced && (untouched || fitsBefore(inside))) {
      bringBackBefore(step, inside, merged);
    } else if (before_.finished() || !replaced) {
      takeBackFromNow(step, inside, merged);
    } else if (inside.changed) {
      merged.restored.blocks = withHerd(step.now.blocks, inside);
    }
    merged.conflicts.insert(merged.conflicts.end(), blockMerge_.conflicts().begin(),
                            blockMerge_.conflicts().end());
  }

  /// Whether all that is the players' can be put into the chunk as it was before.
  [[nodiscard]] bool fitsBefore(const Herd& inside) const {
    if (!before_.finished() || before_.dataVersion() < now_.dataVersion()) return false;
    const auto hasRoom = [&](const Conflict& conflict) { return before_.writable().contains(conflict.at.y); };
    if (!std::ranges::all_of(blockMerge_.conflicts(), hasRoom)) return false;
    return before_.dataVersion() == now_.dataVersion() ||
           (!inside.isDear() && !blockMerge_.playersHaveBlockEntities());
  }

  void bringBackBefore(const Step& step, const Herd& inside, MergedChunk& merged) {
    merged.restored.blocks = step.before.blocks;
    merged.restored.poi = step.before.poi;
    if (!before_.finished()) return;
    ChunkDraft draft(before_, decoder_, encoder_);
    blockMerge_.keepPlayers(draft);
    Herd herd = step.earlier.inside;
    if (herd.dataVersion == inside.dataVersion) herd.add(inside, herd.identities(), merged.conflicts);
    finish(draft, herd, merged);
  }

  void takeBackFromNow(const Step& step, Herd& inside, MergedChunk& merged) {
    ChunkDraft draft(now_, decoder_, encoder_);
    blockMerge_.takeBack(draft);
    inside.add(step.earlier.inside, step.accounted, merged.conflicts);
    finish(draft, inside, merged);
    if (step.now.poi == step.after.poi && blockMerge_.conflicts().empty())
      merged.restored.poi = step.before.poi;
  }

  void finish(ChunkDraft& draft, const Herd& inside, MergedChunk& merged) {
    if (inside.changed) draft.entities = inside.entities;
    if (!draft.changed()) return;
    if (draft.era() < kFirstWithLightFlag && !draft.changedSections().empty()) {
      light_.flood(draft);
      light_.store(draft);
    }
    merged.restored.poi = withStalePoi(merged.restored.poi, draft);
    merged.restored.blocks = draft.finish();
  }

  /// A record has one version, so where the two differ, one side's entities must give way.
  static void mergeEntityRecord(const Step& step, Herd& apart, MergedChunk& merged) {
    const Herd& earlier = step.earlier.apart;
    const bool lostLife = std::ranges::any_of(earlier.entities, [&](const std::string& bytes) {
      const Nbt entity = Nbt::compound(bytes);
      return !isDroppedItem(entity) && !step.accounted.contains(identityOf(entity));
    });
    if (step.now.entities == step.after.entities && step.before.entities != step.after.entities) {
      merged.restored.entities = step.before.entities;
      return;
    }
    std::string record = step.now.entities;
    const bool landIsGone = merged.restored.blocks.empty() && !step.now.blocks.empty();
    const bool givesWay = (landIsGone || (earlier.dataVersion != apart.dataVersion && lostLife)) &&
                          !apart.isDear() && merged.conflicts.empty();
    if (apart.entities.empty() || givesWay) {
      record = step.before.entities;
      apart.entities.clear();
      apart.dataVersion = earlier.dataVersion;
      apart.changed = true;
    }
    apart.add(earlier, step.accounted, merged.conflicts);
    if (record == step.before.entities && apart.entities == earlier.entities) {
      merged.restored.entities = record;
    } else if (apart.changed && !(apart.entities.empty() && step.now.entities.empty())) {
      merged.restored.entities = withHerd(record, apart, step.at);
    }
  }

  const AddedEntities& added_;
  BlockTable blocks_;
  BlockDecoder decoder_;
  BlockEncoder encoder_;
  BlockMerge blockMerge_;
  OldLight light_;
  Chunk before_, after_, now_;
};

ChunkMerger::ChunkMerger(const World& world, const AddedEntities& added)
    : tools_(std::make_unique<Tools>(world, added)) {}
ChunkMerger::~ChunkMerger() = default;

MergedChunk ChunkMerger::merge(ChunkPos at, const ChunkNbt& before, const ChunkNbt& after,
                               const ChunkNbt& now) {
  return tools_->merge(at, before, after, now);
}

MergedChunk ChunkMerger::removeStrays(const ChunkNbt& now) { return tools_->removeStrays(now); }
}  // namespace seam
