#pragma once
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "libworld/write/biome_draft.h"
#include "libworld/write/section_draft.h"

namespace seam {
/// A section's light before 1.14, in nibbles. There is no sky light in a dimension without a sky.
struct StoredLight {
  std::string sky;
  std::string block;
};

/// The bytes of some compounds, such as a chunk's entities.
using Compounds = std::vector<std::string>;
[[nodiscard]] Compounds compoundsOf(const Nbt& list);

/// Throws InputError, without a place, for a version whose chunks cannot be written.
void requireWritable(int dataVersion);

/// One chunk's record while it is changed. Every tag that a change does not concern keeps its bytes.
class ChunkDraft {
 public:
  /// All must outlive this. Throws InputError if it cannot be written.
  ChunkDraft(const Chunk& chunk, BlockDecoder& decoder, BlockEncoder& encoder);

  [[nodiscard]] const Chunk& chunk() const { return chunk_; }
  [[nodiscard]] BlockDecoder& decoder() const { return decoder_; }
  /// Chunk::era().
  [[nodiscard]] int era() const { return era_; }

  /// The section whose lowest y is `bottom`, which must lie within the chunk's heights.
  [[nodiscard]] SectionDraft& section(int bottom);
  /// Those in which a block has changed, by their lowest y.
  [[nodiscard]] std::map<int, const SectionDraft*> changedSections() const;
  /// Only the low four bits of x and z count.
  [[nodiscard]] bool changedAt(BlockPos pos) const;
  /// A section's codes as they are now, and what each stands for. That list stays empty before 1.13.
  void unpack(int bottom, SectionCodes& codes, std::vector<BlockId>& palette) const;

  [[nodiscard]] BiomeDraft& biomes() { return biomes_; }
  /// The chunk's member of that name, inside "Level" where it has one.
  [[nodiscard]] Nbt stored(std::string_view member) const;
  /// The tags of a section; absent if the chunk lacks it.
  [[nodiscard]] Nbt storedSection(int bottom) const;

  [[nodiscard]] bool changed() const;
  /// The record's NBT. From 1.14 it asks the game for new light, and from 1.13 for new heightmaps.
  [[nodiscard]] std::string finish();

  // What is set here replaces what is stored.
  std::optional<Compounds> blockEntities;
  std::optional<Compounds> entities;
  std::map<int, StoredLight> light;  // by a section's lowest y; every new section before 1.14 needs it
  std::optional<ChunkLayer<int>> heightMap;

 private:
  void writeMembers(const Nbt& compound, bool isLevel, NbtWriter& out);
  bool writeOwned(std::string_view name, NbtWriter& out);
  bool writeDerived(std::string_view name, const Nbt& value, NbtWriter& out) const;
  void writeSections(std::string_view name, NbtWriter& out);
  void writeSection(int bottom, const Nbt& stored, NbtWriter& out);
  void writePostProcessing(const Nbt& lists, NbtWriter& out) const;

  const Chunk& chunk_;
  BlockDecoder& decoder_;
  int era_;
  const StoredBlock& air_;
  std::map<std::string_view, Nbt> members_;
  BiomeDraft biomes_;
  std::map<int, Nbt> storedSections_;
  std::map<int, SectionDraft> sections_;
  bool blocksChanged_ = false;  // as of finish()
};
}  // namespace seam
