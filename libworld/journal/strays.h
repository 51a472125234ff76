#pragma once
#include "libworld/journal/undo.h"

namespace seam {
/// Looks for `missing` of a job's entities in the chunks round its own, ring by ring, as far as an animal is
/// likely to have walked. Stages their removal, and adds to the report's `strays` and `conflicts`.
void removeStrays(const JobEntry& job, const AddedEntities& added, std::size_t missing, StagedWorld& staged,
                  UndoReport& report, const Workers& workers);
}  // namespace seam
