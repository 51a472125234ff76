// A chunk's columns, read from the sky down and no further than the ground.
#pragma once
#include <span>
#include <vector>

#include "libsurvey/survey.h"
#include "libworld/survey/block_catalog.h"

namespace seam {
/// As the layers of a Land, with the Catalog's numbers for names.
struct ChunkColumns {
  ChunkLayer<Height> ground;
  ChunkLayer<Height> water;
  ChunkLayer<Marks> marks;
  ChunkLayer<std::uint16_t> top;
  ChunkLayer<std::uint16_t> biome;
  ChunkLayer<std::uint8_t> canopy;
};

using FormLayer = ChunkLayer<std::uint8_t>;

/// Keeps its memory from one chunk to the next.
class SurfaceScan {
 public:
  /// `blocks` has opened the chunk. Throws DamagedData.
  void run(const Chunk& chunk, CatalogCache& blocks);

  [[nodiscard]] const ChunkColumns& columns() const { return columns_; }
  /// The form of each block from topY() down to the lowest ground.
  [[nodiscard]] std::span<const FormLayer> layers() const { return {layers_.data(), depth_}; }
  [[nodiscard]] int topY() const { return topY_; }

 private:
  struct CodedLayer {
    ChunkLayer<std::uint16_t> codes;
    const BlockFacts* facts;
  };

  void unpackToGround(const Chunk& chunk, const CatalogCache& blocks);
  void nameColumns(const Chunk& chunk, CatalogCache& blocks);

  Buffer<FormLayer> layers_;
  Buffer<CodedLayer> coded_;  // beside those, but unset where a section is missing
  std::size_t depth_ = 0;
  int topY_ = 0;
  ChunkColumns columns_{};
};
}  // namespace seam
