// Between stored records and the plain NBT that a merge works on.
#pragma once
#include <array>

#include "libworld/anvil/compressor.h"
#include "libworld/journal/chunk_records.h"
#include "libworld/write/merge.h"

namespace seam {
/// By RecordKind.
inline constexpr std::array kPlainParts{&ChunkNbt::blocks, &ChunkNbt::entities, &ChunkNbt::poi};
inline constexpr std::size_t kBlocksIndex = indexOf(RecordKind::Region);
inline constexpr std::size_t kEntitiesIndex = indexOf(RecordKind::Entities);

/// One for each thread.
struct MergeTools {
  MergeTools(const World& world, const AddedEntities& added) : merger(world, added) {}

  [[nodiscard]] MaybeRecord pack(const std::string& plain) {
    return plain.empty() ? std::nullopt : MaybeRecord(compress(plain));
  }

  Decompressor decompress;
  Compressor compress;
  ChunkMerger merger;
};

/// A record that was damaged before the job, which left it alone, counts as none.
[[nodiscard]] inline ChunkNbt inflateRecords(const ChunkRecords& records, Decompressor& decompress) {
  ChunkNbt plain;
  for (std::size_t kind = 0; kind < records.size(); ++kind) {
    try {
      if (const MaybeRecord& record = records[kind])
        plain.*kPlainParts[kind] = decompress(record->compression, record->packed);
    } catch (const DamagedData&) {
      (plain.*kPlainParts[kind]).clear();
    }
  }
  return plain;
}
}  // namespace seam
