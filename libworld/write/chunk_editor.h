#pragma once
#include <functional>
#include <optional>
#include <vector>

#include "libworld/anvil/chunk_reader.h"
#include "libworld/write/apply_edits.h"
#include "libworld/write/old_light.h"

namespace seam {
/// The new NBT of those of a chunk's records that changed; the others are empty.
struct EditedRecords {
  std::array<std::string, std::size(kRecordKinds)> nbt;
  AppliedEdits counts;
};

/// Whether a chunk of that version can hold a vanilla block that no known release has.
using VouchForBlock = std::function<bool(BlockId block, int dataVersion)>;

/// Carries out one chunk's edits. One for each thread. Calls throw DamagedData, or InputError with no place.
class ChunkEditor {
 public:
  /// All must outlive this.
  ChunkEditor(const World& world, const EditSet& edits, const VouchForBlock& vouch);

  /// For a chunk from before 1.14: the light that it will give its neighbours, if a block in it changes.
  [[nodiscard]] std::unique_ptr<LightFaces> lightAtBorders(const EditedChunk& edits);
  [[nodiscard]] EditedRecords edit(const EditedChunk& edits, const LightFromOutside& light);

  /// The record that was read last, for messages.
  [[nodiscard]] RecordKind reading() const { return reading_; }

 private:
  /// Entities or points of interest; empty if there are none. It lasts until the next call.
  [[nodiscard]] std::string_view readSide(RecordKind kind, ChunkPos at);
  [[nodiscard]] ChunkDraft open(ChunkPos at);
  void setBlocks(const EditedChunk& edits, ChunkDraft& draft, AppliedEdits& counts);
  [[nodiscard]] const StoredBlock& storedBlock(BlockId block, int era, AppliedEdits& counts);
  void setBlockEntities(const EditedChunk& edits, ChunkDraft& draft, AppliedEdits& counts);
  void setEntities(const EditedChunk& edits, ChunkDraft& draft, EditedRecords& records);
  bool addAnimals(const EditedChunk& edits, int dataVersion, Compounds& entities, AppliedEdits& counts) const;

  const World& world_;
  const EditSet& edits_;
  const VouchForBlock& vouch_;
  BlockDecoder decoder_;
  BlockEncoder encoder_;
  OldLight light_;
  RecordKind reading_ = RecordKind::Region;
  ChunkReader reader_;
  ChunkRecord sideRecord_;
  Decompressor decompress_;
  std::vector<std::pair<int, const StoredBlock*>> stored_;  // by BlockId: its last era, and its form there
  std::vector<int> places_;             // by BlockId: where it may be in the list of the section at hand
  std::vector<BlockWrite> newHolders_;  // the chunk's new blocks that have a block entity
};
}  // namespace seam
