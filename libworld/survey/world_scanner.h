// One world being read for one job: what its passes over the chunks share.
#pragma once
#include <set>
#include <span>
#include <string>
#include <vector>

#include "libworld/survey/builds.h"
#include "libworld/survey/kept_land.h"
#include "libworld/survey/rim_scan.h"
#include "libworld/survey/structures.h"
#include "libworld/survey/world_survey.h"

namespace seam {
class WorldScanner {
 public:
  /// Of the request it uses the classifier, `livedInTicks`, `showProgress` and the earlier ruins.
  /// All three must outlive it.
  WorldScanner(const World& world, const SurveyRequest& request, const Workers& workers);

  /// `what` names the pass in its progress. Both throw InputError if the land has a roof.
  [[nodiscard]] Findings scan(std::span<const ChunkPos> chunks, const ColumnSink& sink,
                              const std::string& what);
  /// Less work and far less memory, as it looks for no builds.
  void scanSurfaces(std::span<const ChunkPos> chunks, const SurfaceSink& sink, const std::string& what);

  /// Takes the structures' blocks out of the findings, and returns what else was built.
  [[nodiscard]] std::vector<Build> buildsIn(Findings& findings) const;
  /// The same, once claimStructures() has taken them out.
  [[nodiscard]] std::vector<Build> buildsBesideStructures(const Findings& findings) const;
  /// Adds players' builds within `reach`, and a margin round them.
  /// Returns the filled containers of all players' builds, kept or not.
  std::vector<BlockPos> keepBuilds(const Box& reach, KeptLand& kept);
  /// The error for when nothing that is to be kept can be read.
  [[noreturn]] void refuseWithoutBase(const KeptLand& kept) const;

  /// Says that the job will come back to only these chunks of the scans to come.
  void cacheOnly(std::set<ChunkPos> chunks) { catalog_.neededAgain = std::move(chunks); }
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }

  ScanNotes notes;

 private:
  [[nodiscard]] Progress progress(const std::string& what) const;
  void noteDamage(const std::vector<DamagedChunk>& chunks);

  const SurveyRequest& request_;
  const Workers& workers_;
  Catalog catalog_;
  std::vector<StructureStart> oldStarts_;
  std::set<ChunkPos> damaged_;
};
}  // namespace seam
