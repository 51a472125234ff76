#pragma once
#include <fmt/core.h>

#include "libworld/anvil/chunk_cache.h"

namespace seam {
/// "FILE: chunk X,Z is damaged: CAUSE".
[[nodiscard]] inline std::string describeDamage(const ChunkSource& source, ChunkPos at,
                                                const DamagedData& damage) {
  return fmt::format("{}: chunk {},{} is damaged: {}", source.fileOf(at), at.x, at.z, damage.what());
}

/// Reads chunk after chunk into the same memory. One for each thread.
class ChunkReader {
 public:
  explicit ChunkReader(const ChunkSource& source, ChunkCache* cache = nullptr)
      : source_(source), cache_(cache) {}

  /// Whether a chunk that is not in the cache is worth its room there.
  enum class Need : std::uint8_t { Once, Again };

  /// Null if there is no such chunk. It lasts until the next call. Throws DamagedData.
  [[nodiscard]] const Chunk* read(ChunkPos at, Need need = Need::Again) {
    if (!source_.read(at, record_)) return nullptr;
    cached_ = cache_ ? cache_->find(at, record_) : nullptr;
    if (cached_) return cached_.get();
    const std::string_view nbt = decompress_(record_.compression, record_.packed);
    if (cache_ && need == Need::Again) return (cached_ = cache_->add(at, record_, nbt, chunk_)).get();
    chunk_.parse(nbt);
    return &chunk_;
  }

  /// The chunk last read, if it is in a cache: it lasts as long as this pointer.
  [[nodiscard]] const std::shared_ptr<const Chunk>& cached() const { return cached_; }

 private:
  const ChunkSource& source_;
  ChunkCache* cache_;
  std::shared_ptr<const Chunk> cached_;
  ChunkRecord record_;
  Decompressor decompress_;
  Chunk chunk_;
};
}  // namespace seam
