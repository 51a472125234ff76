#pragma once
#include <string>
#include <unordered_map>
#include <vector>

#include "libsurvey/block_view.h"
#include "libworld/anvil/chunk.h"
#include "libworld/world.h"

namespace seam {
/// Stored blocks of any version as states of today. It remembers what it has seen: one for each thread.
class BlockDecoder {
 public:
  BlockDecoder(const World& world, BlockTable& blocks) : world_(world), blocks_(blocks) {}

  [[nodiscard]] BlockId idOf(const PaletteEntry& entry, int dataVersion);
  /// For a block before 1.13.
  [[nodiscard]] BlockId idOf(std::uint16_t code) {
    return numeric_[code] != BlockId::None ? numeric_[code] : numeric_[code] = internNumeric(code);
  }

  /// Whether idOf() names each of its blocks. Before 1.13, a tall plant's top takes its kind from below.
  [[nodiscard]] static bool codesTellAll(const Chunk& chunk, const Section& section);
  /// The section whose lowest y is `bottom`: all air if the chunk has none. Throws DamagedData.
  void unpack(const Chunk& chunk, int bottom, SectionBlocks& blocks);

  [[nodiscard]] BlockTable& blocks() const { return blocks_; }

 private:
  struct BytesHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view bytes) const { return std::hash<std::string_view>()(bytes); }
  };
  using IdsByBytes = std::unordered_map<std::string, BlockId, BytesHash, std::equal_to<>>;

  [[nodiscard]] BlockId internNumeric(std::uint16_t code);
  void nameTallPlantTops(const Chunk& chunk, const Section& section, SectionBlocks& blocks);

  const World& world_;
  BlockTable& blocks_;
  std::unordered_map<int, IdsByBytes> named_;  // by DataVersion
  std::vector<BlockId> numeric_ = std::vector(kBlockCodes, BlockId::None);
  std::vector<BlockId> byCode_ = std::vector(kBlockCodes, BlockId::Air);
};
}  // namespace seam
