#pragma once
#include "libsurvey/edit_set.h"
#include "libworld/write/chunk_draft.h"
#include "libworld/write/herd.h"

namespace seam {
/// In the columns of `chunk.clearItems`, lifts each entity that the edits have buried, and lowers each whose
/// ground or water they have taken, so that no pet suffocates or falls. Returns whether any moved.
bool resettleEntities(const EditSet& edits, const EditedChunk& chunk, Compounds& entities);

struct UndoneChunk {
  ChunkPos at;
  const Herds& before;  // the job
  const Herds& after;
  const Chunk& now;
  const Chunk& restored;
};

/// The same for the blocks that an undo has changed, but an entity that is still where the job put it goes
/// back to exactly where it was. Marks the herds that change. Throws DamagedData.
void resettleAfterUndo(const UndoneChunk& chunk, BlockDecoder& decoder, Herds& herds);
}  // namespace seam
