// A fold reads each chunk to survey it, to dress it and to write it, and inflates it once if all fit in here.
#pragma once
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "libworld/anvil/chunk.h"
#include "libworld/anvil/chunk_source.h"

namespace seam {
/// The chunks that were parsed last. One is found only by its place and every stored byte, so none goes
/// stale, and two worlds may share a cache. Any thread may call it, but only one at a time may use a chunk.
class ChunkCache {
 public:
  static constexpr std::size_t kUsualBytes = std::size_t{96} << 20;
  static constexpr std::size_t kUsualChunks = 1500;  // about as many as those bytes hold
  explicit ChunkCache(std::size_t mostBytes = kUsualBytes) : mostBytes_(mostBytes) {}

  /// Null if it is not there.
  [[nodiscard]] std::shared_ptr<const Chunk> find(ChunkPos at, const ChunkRecord& record) const;
  /// Parses a copy of `nbt`, which is `record` inflated. Throws DamagedData.
  [[nodiscard]] std::shared_ptr<const Chunk> add(ChunkPos at, const ChunkRecord& record, std::string_view nbt,
                                                 Chunk& scratch);

  /// Frees those that will not be read again.
  void forget(const std::function<bool(ChunkPos)>& done);

 private:
  struct Entry {
    ChunkRecord record;
    std::string nbt;
    Chunk chunk;

    [[nodiscard]] std::size_t bytes() const { return record.packed.size() + nbt.size() + chunk.heldBytes(); }
  };
  using Entries = std::multimap<ChunkPos, std::shared_ptr<const Entry>>;

  void erase(Entries::iterator entry);

  std::size_t mostBytes_;
  mutable std::mutex mutex_;
  Entries entries_;
  std::deque<Entries::iterator> oldestFirst_;
  std::size_t bytes_ = 0;
};
}  // namespace seam
