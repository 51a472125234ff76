#pragma once
#include <cstddef>
#include <map>
#include <string>

#include "libsurvey/edit_set.h"
#include "libsurvey/workers.h"
#include "libworld/journal/staged_world.h"

namespace seam {
/// What was really written, which may be less than was asked for.
struct AppliedEdits {
  std::size_t chunks = 0;  // with any record changed
  std::size_t blocks = 0;
  std::size_t biomeCells = 0;
  std::size_t blockEntitiesAdded = 0;
  std::size_t blockEntitiesRemoved = 0;
  std::size_t entitiesAdded = 0;
  std::size_t entitiesSkipped = 0;  // their chunk's version has no such animal
  std::size_t itemsCleared = 0;
  /// Blocks and biomes that some chunk's version lacks, each with what the first such chunk got instead.
  std::map<std::string, std::string> standIns;

  void add(const AppliedEdits& more);
};

/// Stages new records for the chunks that `edits` changes, each in the form of its own version. The edits
/// must lie on a view of staged.world(). Throws InputError, with nothing staged, if a chunk is damaged or of
/// a version that cannot be written, or if no version of the game has one of the blocks.
AppliedEdits applyEdits(const EditSet& edits, StagedWorld& staged, const Workers& workers,
                        const Progress& progress = {});
}  // namespace seam
