#pragma once
#include "libworld/anvil/chunk_source.h"

namespace seam {
/// The same NBT in another of the game's compressions. Throws DamagedData.
[[nodiscard]] ChunkRecord repack(const ChunkRecord& record, Compression wanted);
}  // namespace seam
