#include "libworld/journal/strays.h"

#include <set>

#include "libworld/each_chunk.h"
#include "libworld/era/versions.h"
#include "libworld/journal/merge_tools.h"

namespace seam {
namespace {
/// The result has no NBT.
MergedChunk removeStraysIn(ChunkPos at, StagedWorld& staged, MergeTools& tools) try {
  const World& world = staged.world();
  ChunkRecords records{std::nullopt, readRecord(world, {RecordKind::Entities, at})};
  // An animal can only have walked into a chunk that the game has loaded, and so upgraded.
  if (world.dataVersion.value_or(0) < kFirstWithEntityFiles)
    records[kBlocksIndex] = readRecord(world, {RecordKind::Region, at});
  if (records == ChunkRecords{}) return {};
  const ChunkNbt now = inflateRecords(records, tools.decompress);
  MergedChunk merged = tools.merger.removeStrays(now);
  for (std::size_t kind = 0; kind < kPlainParts.size(); ++kind) {
    const std::string& restored = merged.restored.*kPlainParts[kind];
    if (restored != now.*kPlainParts[kind]) staged.stage({kRecordKinds[kind], at}, tools.pack(restored));
  }
  return {{}, std::move(merged.conflicts), merged.entitiesRemoved};
} catch (const DamagedData&) {
  return {};  // the chunk is none of the job's
}
}  // namespace

void removeStrays(const JobEntry& job, const AddedEntities& added, std::size_t missing, StagedWorld& staged,
                  UndoReport& report, const Workers& workers) {
  constexpr int kRings = 8;
  std::set<ChunkPos> seen;
  for (const ChangedChunk& chunk : job.chunks) seen.insert(chunk.at);
  std::vector<ChunkPos> ring(seen.begin(), seen.end());
  for (int rings = 0; rings < kRings && report.strays < missing; ++rings) {
    for (const ChunkPos inner : std::exchange(ring, {})) {
      forEachSquare<ChunkPos>(inner.box().grown(1), [&](ChunkPos at) {
        if (seen.insert(at).second) ring.push_back(at);
      });
    }
    std::vector<MergedChunk> found(ring.size());
    forEachChunk(
        ring.size(), workers, [&] { return MergeTools(staged.world(), added); },
        [&](MergeTools& tools, std::size_t index) {
          found[index] = removeStraysIn(ring[index], staged, tools);
        });
    for (const MergedChunk& chunk : found) {
      report.strays += chunk.entitiesRemoved;
      report.conflicts.append_range(chunk.conflicts);
    }
  }
}
}  // namespace seam
