// One chunk of any release from 1.2 on. No code outside this type knows how a version lays its tags out.
#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libsurvey/block_view.h"
#include "libworld/anvil/nbt.h"
#include "libworld/anvil/numeric_codes.h"
#include "libworld/anvil/packed_ints.h"
#include "libworld/era/versions.h"

namespace seam {
inline constexpr std::size_t kChunkArea = 256;
/// The size of a table with a place for every PaletteEntry::code.
inline constexpr std::size_t kBlockCodes = 65'536;

/// One value for each column of a chunk, as [z][x].
template <class T>
using ChunkLayer = std::array<T, kChunkArea>;

[[nodiscard]] constexpr std::size_t withinChunk(Column c) {
  return static_cast<std::size_t>((c.z & 15) * 16 + (c.x & 15));
}

/// A kind of block that a section holds.
struct PaletteEntry {
  std::uint16_t code = 0;  // stands for it in the section; before 1.13, id * 16 + data
  std::string_view name;   // today's name; empty before 1.13
  Nbt properties;          // a compound of strings, or absent
  Nbt stored;              // the whole entry
};

/// A biome by name or, before 1.18, by number. With neither, it is not stored.
struct BiomeRef {
  std::string_view name;
  int number = -1;

  /// Today's name, or empty.
  [[nodiscard]] std::string text() const;
  friend bool operator==(const BiomeRef&, const BiomeRef&) = default;
};

struct StructureReference {
  std::string name;  // as stored
  ChunkPos start;
};

/// 16 layers of blocks.
class Section {
 public:
  [[nodiscard]] int bottom() const { return y_ * 16; }
  /// The codes in layer 0 to 15. These throw DamagedData.
  void unpack(int layer, ChunkLayer<std::uint16_t>& codes) const;
  void unpack(SectionCodes& codes) const;
  [[nodiscard]] std::uint16_t codeAt(int layer, std::size_t column) const;
  /// Throws at once what those would, for any block.
  void checkCodes() const;
  /// Whether it is from before 1.13.
  [[nodiscard]] bool isNumeric() const { return !numbers_.ids.empty(); }
  /// One whose codes outlast the chunk, as it reads them from a copy that is left in `bytes`.
  [[nodiscard]] Section copiedTo(std::string& bytes) const;

 private:
  friend class Chunk;
  int y_ = 0;
  std::size_t firstEntry_ = 0;
  std::size_t entries_ = 0;
  std::string_view blockLongs_;
  PackedInts blocks_;
  NumericCodes numbers_;  // before 1.13
  std::size_t firstBiome_ = 0;
  std::size_t biomeCount_ = 0;
  std::string_view biomeLongs_;
  PackedInts biomes_;
  bool biomePerBlock_ = false;
};

/// Points into the NBT that it was given. Reuse one for many chunks: it keeps its memory.
class Chunk {
 public:
  /// Throws DamagedData.
  void parse(std::string_view nbt);

  /// What it was parsed from.
  [[nodiscard]] std::string_view nbt() const { return nbt_; }
  /// The memory that it takes besides.
  [[nodiscard]] std::size_t heldBytes() const;

  /// 0 before 1.9.
  [[nodiscard]] int dataVersion() const { return dataVersion_; }
  /// The same, but before 1.9 the release that its tags and blocks prove: see versions.h.
  [[nodiscard]] int era() const;
  [[nodiscard]] std::int64_t inhabitedTicks() const { return tags_.inhabitedTicks; }
  [[nodiscard]] std::int64_t savedAtTick() const { return tags_.savedAtTick; }
  /// Whether the game has done generating it. Only then does it have sections.
  [[nodiscard]] bool finished() const { return finished_; }

  /// Of its world, as far as the chunk tells.
  [[nodiscard]] HeightRange heights() const;
  /// The same, less what the game has yet to fill below y 0 after an upgrade.
  [[nodiscard]] HeightRange writable() const;

  /// Those that hold blocks, from the bottom up. Any that is missing is air.
  [[nodiscard]] std::span<const Section> sections() const { return sections_; }
  /// The one that holds `y`, or null.
  [[nodiscard]] const Section* sectionAt(int y) const;
  /// In the order of their codes. It may list blocks that the section no longer holds.
  [[nodiscard]] std::span<const PaletteEntry> palette(const Section& section) const {
    return std::span(entries_).subspan(section.firstEntry_, section.entries_);
  }
  /// Whether the two store the same blocks in the same way, or none, in the section that holds `y`.
  [[nodiscard]] bool storesAlike(const Chunk& other, int y) const;
  [[nodiscard]] BiomeRef biomeAt(std::size_t column, int y) const;
  /// Whether it is known at a glance that one biome fills the section that holds `y`.
  [[nodiscard]] bool hasOneBiome(int y) const;
  /// Where a biome lies in the array of numbers that chunks have before 1.18.
  [[nodiscard]] std::size_t biomeSlot(std::size_t column, int y) const;

  /// Lists of compounds. A chunk holds its entities only before 1.17.
  [[nodiscard]] const Nbt& blockEntities() const { return tags_.blockEntities; }
  [[nodiscard]] const Nbt& entities() const { return tags_.entities; }
  /// A compound of the structures that start here.
  [[nodiscard]] Nbt structureStarts() const;
  /// The structures that reach this chunk.
  [[nodiscard]] std::vector<StructureReference> structureReferences() const;

 private:
  struct Tags {
    std::int64_t inhabitedTicks = 0;
    std::int64_t savedAtTick = 0;
    Nbt status, retrogen, blockEntities, entities, structures;
    std::string_view biomeBytes, biomeInts;  // before 1.18
    int floor = 0;
    bool hasSections = false;
    bool hasLightFlag = false;  // from 1.7 to 1.12
  };

  void readMember(std::string_view name, const Nbt& value);
  void readSection(const Nbt& tags);
  void readBlockPalette(const Nbt& list, Section& section);
  void readBiomes(const Nbt& container, Section& section);
  [[nodiscard]] bool isFinished() const;
  void prepare(Section& section);
  void listNumericBlocks(Section& section);
  [[nodiscard]] int biomeNumberAt(std::size_t column, int y) const;

  std::string_view nbt_;
  int dataVersion_ = 0;
  bool finished_ = false;
  Tags tags_;
  std::vector<Section> sections_;
  std::vector<PaletteEntry> entries_;
  std::vector<std::string_view> biomeNames_;
};
}  // namespace seam
