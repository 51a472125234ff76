// Small worlds for tests, written tag by tag.
#pragma once
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "libsurvey/coords.h"

namespace seam::test {
/// An NBT value, as its tag and its bytes.
struct Tag {
  char type = 0;
  std::string bytes;
};
using Members = std::vector<std::pair<std::string, Tag>>;

[[nodiscard]] Tag intTag(int value);
[[nodiscard]] Tag textTag(const std::string& text);
[[nodiscard]] Tag byteArray(const std::string& bytes);
[[nodiscard]] Tag listTag(const std::vector<Tag>& items);
[[nodiscard]] Tag compound(const Members& members);
/// The bytes of a file or a chunk.
[[nodiscard]] std::string rootBytes(const Members& members);
[[nodiscard]] Tag structureStart(const std::string& id, const std::vector<BlockBox>& pieces);

/// Writes region files of uncompressed chunks.
void writeRegions(const std::filesystem::path& folder, const std::map<ChunkPos, std::string>& chunks);

/// Flat stone up to y 63, on which a test builds.
class MadeWorld {
 public:
  static constexpr int kGround = 63;

  struct Chunk {
    std::string status = "minecraft:full";
    int inhabitedTicks = 0;
    std::map<int, std::vector<std::uint16_t>> sections;  // those that were changed
    std::vector<Tag> blockEntities;
    Members starts;
    std::vector<ChunkPos> references;
    Members more;
  };

  explicit MadeWorld(const Box& land);

  /// `state` may end in one property, such as "[waterlogged=true]".
  void fill(const BlockBox& box, const std::string& state);
  void set(BlockPos at, const std::string& state) { fill({at, at}, state); }
  /// Walls and a roof.
  void house(const BlockBox& box, const std::string& state);
  void chest(BlockPos at, bool filled);
  /// Records a structure in the chunk `start`, and refers to it from the chunks that it touches.
  void structure(const std::string& id, ChunkPos start, const std::vector<BlockBox>& pieces);

  [[nodiscard]] std::map<ChunkPos, std::string> encode() const;
  /// Into `folder`/region.
  void save(const std::filesystem::path& folder) const { writeRegions(folder / "region", encode()); }

  int dataVersion = 3953;  // from 5006 palettes take the form of 26.3, and past 5023 chunks that of 26.4
  std::map<ChunkPos, Chunk> chunks;

 private:
  [[nodiscard]] Tag encodeSection(int y, const std::vector<std::uint16_t>& blocks) const;
  [[nodiscard]] Tag encodeState(const std::string& state) const;

  std::vector<std::string> states_{"minecraft:air", "minecraft:stone"};
};
}  // namespace seam::test
