#include "libplanner/structure/harm.h"

#include <climits>

#include "libplanner/structure/mask.h"
#include "libsurvey/edit_set.h"

namespace seam {
std::optional<BlockPos> findHarmedBuild(std::span<const BlockWrite> writes, const BlockView& world) {
  const auto isSaved = [&](const BlockWrite& write) {
    return world.dataVersion(ChunkPos::of(write.at.column())) != kEveryVersion;
  };
  // Terrain work comes first, and may stray into land that is not loaded.
  if (writes.empty() || !(isSaved(writes.front()) || isSaved(writes.back()))) return std::nullopt;
  const auto* edits = dynamic_cast<const EditSet*>(&world);
  const BlockView& saved = edits ? edits->base() : world;
  const BlockTable& blocks = world.blocks();

  BlockBox bounds{writes.front().at, writes.front().at};
  for (const BlockWrite& write : writes) bounds = bounds.joined(write.at);
  const Box box = bounds.footprint();
  BoxValues<HeightRange> written(box, {INT_MAX, INT_MIN});
  for (const BlockWrite& write : writes) {
    HeightRange& range = written[write.at.column()];
    range = {std::min(range.min, write.at.y), std::max(range.max, write.at.y)};
  }
  for (int z = box.z0; z <= box.z1; ++z) {
    for (int x = box.x0; x <= box.x1; ++x) {
      const HeightRange range = written({x, z});
      if (range.max < range.min) continue;
      // Under a roof with no floor, the search goes on down to the ground.
      for (BlockPos p{x, std::min(range.max + 1, saved.top({x, z})), z}; p.y >= bounds.min.y - 1; --p.y) {
        const BlockId block = saved.at(p);
        if (blocks.classOf(block).built && world.at(p) == block) return p;
        if (p.y < range.min && blocks.traits(block).has(BlockTrait::Structural)) break;
      }
    }
  }
  return std::nullopt;
}
}  // namespace seam
