#include "libworld/anvil/contents.h"
#include "libworld/write/containers.h"
#include "libworld/write/herd.h"
#include "libworld/write/merge.h"

namespace seam {
namespace {
/// The block entities by their place, and the entities by their identity.
struct Holder {
  Nbt tags;
  int dataVersion = 0;
  BlockPos at;
};
using Holders = std::map<std::pair<BlockPos, std::string>, Holder>;

Holders holdersOf(const Chunk& chunk, const Herds& herds, HeightRange known) {
  Holders holders;
  chunk.blockEntities().forEachItem([&](const Nbt& tags) {
    const BlockPos at = positionOfBlockData(tags);
    // An upgrade generates loot of its own in the heights that it adds.
    if (known.contains(at.y) || !tags["LootTable"]) holders[{at, ""}] = {tags, chunk.dataVersion(), at};
  });
  for (const Herd* herd : {&herds.inside, &herds.apart}) {
    for (const std::string& bytes : herd->entities) {
      const Nbt tags = Nbt::compound(bytes);
      const BlockPos at = positionOfEntity(tags);
      if (isContainerEntity(tags) && (known.contains(at.y) || !tags["LootTable"]))
        holders[{BlockPos{}, identityOf(tags)}] = {tags, herd->dataVersion, at};
    }
  }
  return holders;
}
}  // namespace

std::vector<Conflict> changedContainers(const ChunkNbt& after, const ChunkNbt& now) {
  if (after == now) return {};
  Chunk earlier;
  Chunk later;
  if (!after.blocks.empty()) earlier.parse(after.blocks);
  if (!now.blocks.empty()) later.parse(now.blocks);
  const Herds earlierHerds(after);
  const Herds laterHerds(now);
  Holders had = holdersOf(earlier, earlierHerds, earlier.writable());
  Holders has = holdersOf(later, laterHerds, earlier.writable());
  for (const auto& [key, holder] : had) has.try_emplace(key);
  std::vector<Conflict> changed;
  for (const auto& [key, holder] : has) {
    const Holder& old = had[key];
    if (holdTheSame(old.tags, old.dataVersion, holder.tags, holder.dataVersion)) continue;
    const Holder& shown = holder.tags ? holder : old;
    changed.push_back({Conflict::Kind::Container, shown.at, plainName(shown.tags["id"].string())});
  }
  std::ranges::sort(changed);
  return changed;
}
}  // namespace seam
