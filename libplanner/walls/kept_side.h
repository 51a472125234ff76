// Which side of the walls to keep, so that a fold reshapes the other.
#pragma once
#include <cstdint>
#include <set>
#include <vector>

#include "libplanner/walls/walls.h"

namespace seam {
struct KeptSide {
  /// What set it apart from the land across the worst wall; each counts only if those before it do not.
  enum class Reason : std::uint8_t { Older, Used, BetaSea, Enclosed };

  std::vector<ChunkPos> chunks;  // in order
  Reason reason = Reason::Enclosed;
  Box area;                   // round the walls, where most of its outline needs no mending; else empty
  std::size_t wallsLeft = 0;  // between two lands that are not kept, which takes a second fold
};

/// `built` are the chunks with players' builds. Needs at least one wall.
[[nodiscard]] KeptSide chooseKeptSide(const ChunkGraph& graph, const WallFinding& finding,
                                      const std::set<ChunkPos>& built, std::int64_t livedInTicks, int band);
}  // namespace seam
