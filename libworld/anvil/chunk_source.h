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
  friend bool operator==(const ChunkRecord&, const ChunkRecord&) = default;
};

/// A chunk has up to three records, each in a folder of region files of its own.
enum class RecordKind : std::uint8_t { Region, Entities, Poi };
inline constexpr RecordKind kRecordKinds[] = {RecordKind::Region, RecordKind::Entities, RecordKind::Poi};

[[nodiscard]] constexpr const char* folderName(RecordKind kind) {
  return kind == RecordKind::Region ? "region" : kind == RecordKind::Entities ? "entities" : "poi";
}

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
  /// Lets go of its files, since Windows cannot replace one that is open. A read opens them again.
  virtual void closeFiles() const {}
};
}  // namespace seam
