// Reads chunks, and gathers all that a survey learns from them besides their columns.
#pragma once
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "libsurvey/workers.h"
#include "libworld/anvil/structure_start.h"
#include "libworld/survey/build_cell.h"
#include "libworld/survey/surface_scan.h"

namespace seam {
struct ChunkFindings {
  ChunkFacts facts;
  std::vector<BuildCell> cells;
  bool hasVillager = false;
  std::vector<std::string> lostStructures;  // that reach it, but whose start was trimmed away or damaged
  bool holdsEntities = false;               // in the record of its blocks
  std::vector<ChunkPos> structureHomes;     // where the structures that reach it start
};

struct DamagedChunk {
  ChunkPos at;
  std::string message;
};

struct Findings {
  std::vector<ChunkFindings> chunks;   // the finished ones, in the order of ChunkPos
  std::vector<StructureStart> starts;  // of every structure that reaches them, and maybe others
  std::vector<DamagedChunk> damaged;
  std::size_t unfinished = 0;

  /// Null if it is not among `chunks`.
  [[nodiscard]] const ChunkFindings* find(ChunkPos at) const;
  [[nodiscard]] ChunkFindings* find(ChunkPos at) {
    return const_cast<ChunkFindings*>(std::as_const(*this).find(at));
  }
};

/// Given each finished chunk's columns, on any thread.
using ColumnSink = std::function<void(ChunkPos, const ChunkColumns&)>;

/// Reads the chunks, and those elsewhere in which their structures start.
[[nodiscard]] Findings scanChunks(Catalog& catalog, std::span<const ChunkPos> positions,
                                  const ColumnSink& sink, const Workers& workers, const Progress& progress);
}  // namespace seam
