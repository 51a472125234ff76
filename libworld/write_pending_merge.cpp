// Until libworld/write/merge.cpp exists, an undo refuses chunks that have been saved since. Then delete this.
#if !__has_include("libworld/write/merge.cpp")
#include "libsurvey/error.h"
#include "libworld/write/merge.h"

namespace seam {
class ChunkMerger::Tools {};
ChunkMerger::ChunkMerger(const World&, const AddedEntities&) {}
ChunkMerger::~ChunkMerger() = default;
void AddedEntities::note(const ChunkNbt&, const ChunkNbt&) {}
MergedChunk ChunkMerger::merge(ChunkPos, const ChunkNbt&, const ChunkNbt&, const ChunkNbt&) {
  throw InputError({}, "it has been saved since the job, and this build cannot merge", "use a later build");
}
MergedChunk ChunkMerger::removeStrays(const ChunkNbt& now) { return {now}; }
std::vector<Conflict> changedContainers(const ChunkNbt&, const ChunkNbt&) { return {}; }
}  // namespace seam
#endif
