#pragma once
#include "libsurvey/edit_set.h"
#include "libworld/write/chunk_draft.h"

namespace seam {
/// In the columns of `chunk.clearItems`, lifts each entity that the edits have buried, and lowers each whose
/// ground or water they have taken, so that no pet suffocates or falls. Returns whether any moved.
bool resettleEntities(const EditSet& edits, const EditedChunk& chunk, Compounds& entities);
}  // namespace seam
