#include "apps/jobs/dress_job.h"

#include <set>

#include "libworld/anvil/chunk_cache.h"
#include "libworld/world_view.h"

namespace seam {
namespace {
/// Frees those of a land's chunks that no batch will read, so that their memory is used again.
void forgetAllBut(ChunkCache& cache, const Land& land, std::span<const DressBatch> batches) {
  std::set<ChunkPos> dressed;
  for (const DressBatch& batch : batches) dressed.insert(batch.chunks.begin(), batch.chunks.end());
  cache.forget([&](ChunkPos at) { return land.bounds.overlaps(at.box()) && !dressed.contains(at); });
}
}  // namespace

void stageDressing(const Dressing& dressing, StagedWorld& staged, AppliedEdits& applied,
                   const Workers& workers, Timings& timings) {
  const std::vector<DressBatch> batches = splitIntoBatches(dressing);
  if (staged.world().cache) forgetAllBut(*staged.world().cache, dressing.after.land, batches);
  const Progress progress = showProgress("dressing");
  // A batch's halo must show the land as it was, so no batch sees what the others have written.
  StagedWorld dressed(&staged);
  BlockTable blocks{BlockClassifier(dressing.config.blockClasses)};
  for (std::size_t done = 0; const DressBatch& batch : batches) {
    std::vector<std::string> warnings;
    const std::unique_ptr<BlockView> view =
        viewWorld(staged.world(), batch.chunks, blocks, workers, warnings);
    for (const std::string& warning : warnings) logDetail(warning);
    timings.done("load");
    EditSet edits(*view);
    dressBatch(dressing, batch, edits, workers, [&](std::string_view step) { timings.done(step); });
    applied.add(applyEdits(edits, dressed, workers));
    timings.done("chunks");
    progress(++done, batches.size());
  }
  if (staged.world().cache) forgetAllBut(*staged.world().cache, dressing.after.land, {});
  for (const auto& [kind, at] : dressed.stagedRecords()) {
    ChunkRecord record;
    dressed.read(kind, at, record) ? staged.put(kind, at, std::move(record)) : staged.erase(kind, at);
    dressed.erase(kind, at);  // so that no record is held twice
  }
}
}  // namespace seam
