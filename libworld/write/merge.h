// Undoing a job in a chunk that has been saved again since: a three-way merge of before, after and now.
#pragma once
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libworld/world.h"

namespace seam {
/// The plain (inflated) NBT of one chunk's three records. An empty string is a record that does not exist.
struct ChunkNbt {
  std::string blocks;
  std::string entities;
  std::string poi;
  friend bool operator==(const ChunkNbt&, const ChunkNbt&) = default;
};

/// Something that an undo left as it found it.
struct Conflict {
  enum class Kind : std::uint8_t {
    Block,      // a player placed or dug it
    Container,  // its contents have changed
    Animal,     // the job brought it, and a player has named, tamed or leashed it since
    Outdated,   // it was there before the job, but its data cannot be put into the upgraded chunk
  };
  Kind kind = Kind::Block;
  BlockPos at;
  std::string name;  // of the block or entity
  friend auto operator<=>(const Conflict&, const Conflict&) = default;
};

struct MergedChunk {
  ChunkNbt restored;                // a record equal to now's need not be written
  std::vector<Conflict> conflicts;  // in a fixed order
  std::size_t entitiesRemoved = 0;  // of those in AddedEntities
  bool otherLand = false;           // the chunk has been generated anew from another seed, and stays as it is
};

/// The entities that a job brought into the world, by UUID: they may have wandered to any chunk since.
class AddedEntities {
 public:
  /// Call this for each of the job's chunks before any merge, on one thread at a time. `blocks` may be left
  /// out where `after.entities` is not empty. Throws DamagedData.
  void note(const ChunkNbt& before, const ChunkNbt& after);

  [[nodiscard]] std::size_t size() const { return claimed_.size(); }
  /// Whether that entity was a player's pet already; nothing if the job did not bring it.
  [[nodiscard]] std::optional<bool> claimed(const std::string& uuid) const;

 private:
  std::map<std::string, bool> claimed_;
};

/// Keeps its caches from one chunk to the next. One for each thread. Every call throws DamagedData, and
/// InputError (without a place) for a chunk that the game has upgraded past the newest known version.
class ChunkMerger {
 public:
  /// Both must outlive this.
  ChunkMerger(const World& world, const AddedEntities& added);
  ~ChunkMerger();

  /// `now` with the job's changes taken back. Pass all three records, also those that the job left alone.
  /// Where `now` equals `after`, the result is `before`, so a caller may skip the call.
  [[nodiscard]] MergedChunk merge(ChunkPos at, const ChunkNbt& before, const ChunkNbt& after,
                                  const ChunkNbt& now);

  /// For a chunk that the job did not touch: `now` without the job's entities. Call it for the chunks round
  /// the job's, nearest first, until all are accounted for or the search has gone far enough (some die).
  /// From 1.17, `now.blocks` may be left empty, and is then empty in the result.
  [[nodiscard]] MergedChunk removeStrays(const ChunkNbt& now);

 private:
  class Tools;
  std::unique_ptr<Tools> tools_;
};

/// The containers (blocks and entities, such as chests and item frames) that hold other items in `now` than
/// in `after`, with those that came or went while holding some. An upgrade is no change. Throws DamagedData.
[[nodiscard]] std::vector<Conflict> changedContainers(const ChunkNbt& after, const ChunkNbt& now);
}  // namespace seam
