#pragma once
#include <map>
#include <string>
#include <vector>

#include "libworld/anvil/chunk.h"
#include "libworld/anvil/nbt_writer.h"
#include "libworld/era/biome_forms.h"

namespace seam {
/// The biomes of one chunk while they are changed: numbers by column, numbers by cell, or names by cell.
class BiomeDraft {
 public:
  /// `numbers` is the chunk's "Biomes", which it may lack. Both must outlive this.
  BiomeDraft(const Chunk& chunk, const Nbt& numbers) : chunk_(chunk), stored_(numbers) {}

  /// Whether one biome serves a whole column, as it does before 1.15.
  [[nodiscard]] bool byColumn() const { return chunk_.dataVersion() < kFirstWithBiomeCells; }
  /// For the column or cell that holds a block. Returns whether that changed anything.
  bool set(std::size_t column, int y, const StoredBiome& biome) { return fill(column, {y, y}, biome) > 0; }
  /// The same for every fourth height from the lowest. Returns how many cells changed.
  std::size_t fill(std::size_t column, HeightRange heights, const StoredBiome& biome);

  [[nodiscard]] bool changed() const { return changed_; }
  [[nodiscard]] bool hasNumbers() const { return !numbers_.empty(); }
  /// The chunk's member "Biomes".
  void writeNumbers(NbtWriter& out) const;
  [[nodiscard]] bool hasNames(int bottom) const { return sections_.contains(bottom); }
  /// A section's member "biomes". A new section takes those of the one below.
  void writeNames(int bottom, NbtWriter& out);

 private:
  struct Cells {
    std::vector<std::string> names;
    std::array<std::uint16_t, 64> indices{};
    [[nodiscard]] std::uint16_t indexOf(std::string_view name);
  };

  bool setNumber(std::size_t slot, int number);
  Cells& cellsOf(int bottom);

  const Chunk& chunk_;
  Nbt stored_;
  bool changed_ = false;
  std::vector<int> numbers_;
  std::map<int, Cells> sections_;
};
}  // namespace seam
