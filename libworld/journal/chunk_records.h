#pragma once
#include <array>
#include <functional>

#include "libworld/anvil/damaged_data.h"
#include "libworld/journal/staged_world.h"

namespace seam {
/// A chunk's records, by RecordKind.
using ChunkRecords = std::array<MaybeRecord, std::size(kRecordKinds)>;

[[nodiscard]] constexpr std::size_t indexOf(RecordKind kind) { return static_cast<std::size_t>(kind); }

/// Throws DamagedData.
[[nodiscard]] inline MaybeRecord readRecord(const World& world, RecordKey key) {
  ChunkRecord record;
  return world.records(key.kind).read(key.at, record) ? MaybeRecord(std::move(record)) : std::nullopt;
}

/// One that cannot be read is left out, and told to `damaged`.
[[nodiscard]] inline ChunkRecords readRecords(
    const World& world, ChunkPos at, const std::function<void(RecordKind, const DamagedData&)>& damaged) {
  ChunkRecords records;
  for (const RecordKind kind : kRecordKinds) {
    try {
      records[indexOf(kind)] = readRecord(world, {kind, at});
    } catch (const DamagedData& damage) {
      damaged(kind, damage);
    }
  }
  return records;
}
}  // namespace seam
