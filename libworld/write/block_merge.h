#pragma once
#include <map>
#include <vector>

#include "libworld/write/chunk_draft.h"
#include "libworld/write/merge.h"
#include "libworld/write/natural_change.h"

namespace seam {
/// The three-way merge of one chunk's blocks, block entities and biomes. One for each thread.
class BlockMerge {
 public:
  /// All must outlive this.
  BlockMerge(BlockDecoder& decoder, BlockEncoder& encoder) : decoder_(decoder), encoder_(encoder) {}

  /// Finds what the job did and what players have done since. The chunks must last until the next call.
  /// `replaced` says that the job put another chunk in place of `before`, which may then be unfinished.
  void compare(ChunkPos at, const Chunk& before, const Chunk& after, const Chunk& now, bool replaced);

  /// Whether `now` was generated anew, from another seed. Nothing else is known of such a chunk.
  [[nodiscard]] bool isOtherLand() const { return otherLand_; }
  /// What players have done where the job had been.
  [[nodiscard]] const std::vector<Conflict>& conflicts() const { return conflicts_; }
  [[nodiscard]] bool playersHaveBlockEntities() const;

  /// Takes the job's changes out of a draft of `now`.
  void takeBack(ChunkDraft& now);
  /// The other way round: puts the players' changes into a draft of `before`.
  void keepPlayers(ChunkDraft& before);

 private:
  enum class Fate : std::uint8_t { Stays, Restored, Players };
  struct Stage {
    const Chunk* chunk = nullptr;
    HeightRange heights;  // its writable ones
    std::vector<const SectionBlocks*>
        sections;  // over the compared heights; stages share those that are alike
    std::vector<SectionBlocks> own;
    std::map<BlockPos, Nbt> blockEntities;
    [[nodiscard]] BlockId operator[](std::size_t cell) const { return (*sections[cell / 4096])[cell % 4096]; }
    [[nodiscard]] Nbt blockEntityAt(BlockPos at) const;
  };

  void load(const Chunk& chunk, const Stage* earlier, Stage& stage);
  [[nodiscard]] BlockPos positionOf(std::size_t cell) const;
  [[nodiscard]] std::size_t cellOf(BlockPos at) const;
  [[nodiscard]] BlockChange changeAt(std::size_t cell);
  [[nodiscard]] bool grewFromBelow(std::size_t cell) const;
  [[nodiscard]] bool fellFromAbove(std::size_t cell) const;
  [[nodiscard]] bool hadWaterAt(std::size_t cell) const;
  [[nodiscard]] bool hasNewLeaves(std::size_t trunk);
  [[nodiscard]] bool isFilledInSince(std::size_t cell) const;
  [[nodiscard]] bool veinsHaveMoved(std::size_t section);
  [[nodiscard]] bool holdsOtherRock();
  void judgeBlocks(bool replaced);
  void judgeContainers(bool replaced);
  void leaveToPlayers(std::size_t cell, Conflict::Kind kind);
  void copyBlocks(const Stage& source, Fate fate, ChunkDraft& draft);
  void copyBlockEntities(const Stage& source, const Stage& target, Fate fate, ChunkDraft& draft);
  void restoreBiomes(ChunkDraft& now) const;

  BlockDecoder& decoder_;
  BlockEncoder& encoder_;
  std::map<std::tuple<BlockId, BlockId, bool>, BlockChange> changes_;
  Column origin_;
  bool otherLand_ = false;
  HeightRange heights_;
  Stage before_, after_, now_;
  std::vector<Fate> fates_;                // by cell, as [y][z][x]
  std::map<std::size_t, bool> grownLogs_;  // by cell
  std::vector<Conflict> conflicts_;
};
}  // namespace seam
