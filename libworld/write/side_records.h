// A chunk's records in entities/ and poi/. All throw DamagedData.
#pragma once
#include <string>
#include <string_view>

#include "libworld/write/chunk_draft.h"

namespace seam {
/// The record with another list of entities. An empty `record` gives a new one, of that version.
[[nodiscard]] std::string withEntities(std::string_view record, const Compounds& entities, ChunkPos at,
                                       int dataVersion);

/// The record without the points of interest whose blocks the draft has changed, and with the sections of any
/// change marked for the game to scan again.
[[nodiscard]] std::string withStalePoi(std::string_view record, const ChunkDraft& draft);
}  // namespace seam
