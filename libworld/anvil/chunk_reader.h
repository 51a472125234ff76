#pragma once
#include <fmt/core.h>

#include "libworld/anvil/chunk.h"
#include "libworld/anvil/chunk_source.h"

namespace seam {
/// "FILE: chunk X,Z is damaged: CAUSE".
[[nodiscard]] inline std::string describeDamage(const ChunkSource& source, ChunkPos at,
                                                const DamagedData& damage) {
  return fmt::format("{}: chunk {},{} is damaged: {}", source.fileOf(at), at.x, at.z, damage.what());
}

/// Reads chunk after chunk into the same memory. One for each thread.
class ChunkReader {
 public:
  explicit ChunkReader(const ChunkSource& source) : source_(source) {}

  /// Null if there is no such chunk. It lasts until the next call. Throws DamagedData.
  [[nodiscard]] const Chunk* read(ChunkPos at) {
    if (!source_.read(at, record_)) return nullptr;
    chunk_.parse(decompress_(record_.compression, record_.packed));
    return &chunk_;
  }

 private:
  const ChunkSource& source_;
  ChunkRecord record_;
  Decompressor decompress_;
  Chunk chunk_;
};
}  // namespace seam
