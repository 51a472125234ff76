// Runs declarations over an area as a game would, and keeps a record of every try.
#pragma once
#include "libplanner/structure/regional.h"

namespace seam {
struct TriedSite {
  std::string_view key;  // points into the Declarations or a RegionalPlan
  BlockPos at;
  std::optional<Reason> rejection;
  BlockPos rejectedAt;
  Box box;  // of the writes
  int writes = 0;

  [[nodiscard]] static TriedSite of(std::string_view key, const Placement& placement) {
    return {key,
            placement.origin,
            placement.rejection,
            placement.rejectedAt,
            placement.accepted() ? placement.bounds.footprint() : Box{},
            static_cast<int>(placement.writes.size())};
  }
};

struct AreaTrial {
  Box area;
  std::int64_t seed = 0;
  std::string dimension = "overworld";
  std::deque<RegionalPlan> plans;  // those saved earlier go on; new ones are added
  std::vector<TriedSite> sites;
  std::vector<const RegionalPlan*> paused;

  /// Regional structures first, planned on `untouched`; then each placement, chunk by chunk, seeing `edits`.
  void run(const Declarations& declared, const BlockView& untouched, EditSet& edits);
};

/// How far outside an area the land must be loaded for a trial of it.
[[nodiscard]] int trialMargin(const Declarations& declared);

/// The tries that failed for one reason.
struct ReasonTally {
  Reason reason{};
  int count = 0;
  const TriedSite* first = nullptr;
};
/// The commonest first.
[[nodiscard]] std::vector<ReasonTally> tallyRejections(std::span<const TriedSite> sites);
}  // namespace seam
