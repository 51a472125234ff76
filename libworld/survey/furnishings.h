// The entities that players set up and would miss: frames, paintings, dressed armour stands and filled carts.
#pragma once
#include <vector>

#include "libworld/survey/block_catalog.h"

namespace seam {
struct Furnishing {
  BlockPos at;
  std::uint16_t name = 0;  // among the catalog's blocks
  bool cart = false;       // mineshafts have these too
};

/// One for each thread.
class FurnishingReader {
 public:
  explicit FurnishingReader(Catalog& catalog) : catalog_(catalog) {}

  /// Those in the chunk, and in its record of entities if that can be read.
  [[nodiscard]] std::vector<Furnishing> read(ChunkPos at, const Chunk& chunk);

 private:
  Catalog& catalog_;
  ChunkRecord record_;
  Decompressor decompress_;
};
}  // namespace seam
