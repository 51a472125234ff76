#pragma once
#include <string>
#include <vector>

#include "libsurvey/coords.h"
#include "libworld/anvil/decompressor.h"

namespace seam {
inline constexpr Box kWholeWorld = Box{0, 0, 0, 0}.grown(kWorldReach);

/// A chunk as it is stored.
struct ChunkRecord {
  Compression compression = Compression::Zlib;
  std::string packed;
};

/// The chunks of one dimension. Any number of threads may read at once.
class ChunkSource {
 public:
  virtual ~ChunkSource() = default;

  /// Fills `record`, or returns false if there is no such chunk. Throws DamagedData.
  [[nodiscard]] virtual bool read(ChunkPos at, ChunkRecord& record) const = 0;
  /// Every chunk that is stored and touches the box, finished or not.
  [[nodiscard]] virtual std::vector<ChunkPos> list(const Box& box) const = 0;
  /// The file that holds a chunk, for messages.
  [[nodiscard]] virtual std::string fileOf(ChunkPos at) const = 0;
};
}  // namespace seam
