#pragma once
#include <algorithm>
#include <atomic>

#include "libsurvey/workers.h"

namespace seam {
/// Calls visit(tools, index) for each index below `count`. Each thread makes its tools once, as their buffers
/// and caches cost more than a chunk does.
template <class MakeTools, class Visit>
void forEachChunk(std::size_t count, const Workers& workers, MakeTools makeTools, Visit visit) {
  constexpr std::size_t kBatch = 16;
  std::atomic<std::size_t> next = 0;
  const std::size_t threads =
      std::min(static_cast<std::size_t>(workers.threads()), (count + kBatch - 1) / kBatch);
  workers.parallelFor(threads, [&](std::size_t) {
    auto tools = makeTools();
    for (std::size_t first = next.fetch_add(kBatch); first < count; first = next.fetch_add(kBatch)) {
      for (std::size_t index = first; index < std::min(first + kBatch, count); ++index) visit(tools, index);
    }
  });
}

/// The same, telling `progress`, if there is one, how far it has come.
template <class MakeTools, class Visit>
void forEachChunk(std::size_t count, const Workers& workers, const Progress& progress, MakeTools makeTools,
                  Visit visit) {
  constexpr std::size_t kChunksAReport = 64;
  std::atomic<std::size_t> done = 0;
  forEachChunk(count, workers, makeTools, [&](auto& tools, std::size_t index) {
    visit(tools, index);
    if (const std::size_t now = ++done; progress && now % kChunksAReport == 0) progress(now, count);
  });
}
}  // namespace seam
