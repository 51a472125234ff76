#include "apps/jobs/dress_job.h"

#include <map>

#include "libworld/anvil/chunk_cache.h"
#include "libworld/world_view.h"

namespace seam {
namespace {
/// Frees a land's chunks once no batch will read them, so that their memory is used again.
class CacheSweeper {
 public:
  CacheSweeper(ChunkCache* cache, const Land& land, std::span<const DressBatch> batches)
      : cache_(cache), bounds_(land.bounds) {
    for (std::size_t number = 0; number < batches.size(); ++number) {
      for (const ChunkPos at : batches[number].chunks) lastBatch_[at] = number;
    }
  }

  void sweepBefore(std::size_t batch) const {
    if (!cache_) return;
    cache_->forget([&](ChunkPos at) {
      const auto last = lastBatch_.find(at);
      return last == lastBatch_.end() ? bounds_.overlaps(at.box()) : last->second < batch;
    });
  }

 private:
  ChunkCache* cache_;
  Box bounds_;
  std::map<ChunkPos, std::size_t> lastBatch_;
};
}  // namespace

void stageDressing(const Dressing& dressing, StagedWorld& staged, AppliedEdits& applied,
                   const Workers& workers, Timings& timings) {
  const std::vector<DressBatch> batches = splitIntoBatches(dressing);
  const CacheSweeper sweeper(staged.world().cache.get(), dressing.after.land, batches);
  const Progress progress = showProgress("dressing");
  // A batch's halo must show the land as it was, so no batch sees what the others have written.
  StagedWorld dressed(&staged);
  BlockTable blocks{BlockClassifier(dressing.config.blockClasses)};
  for (std::size_t done = 0; const DressBatch& batch : batches) {
    sweeper.sweepBefore(done);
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
  sweeper.sweepBefore(batches.size());
  for (const auto& [kind, at] : dressed.stagedRecords()) {
    ChunkRecord record;
    dressed.read(kind, at, record) ? staged.put(kind, at, std::move(record)) : staged.erase(kind, at);
    dressed.erase(kind, at);  // so that no record is held twice
  }
}
}  // namespace seam
