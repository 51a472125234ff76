// From a plan to staged chunks, a batch of the band at a time.
#pragma once
#include "apps/jobs/timings.h"
#include "libplanner/dress/dressing.h"
#include "libworld/write/apply_edits.h"

namespace seam {
/// Dresses the chunks of staged.world(), which must be as they were surveyed, and stages them. Adds what was
/// written to `applied`. Throws InputError.
void stageDressing(const Dressing& dressing, StagedWorld& staged, AppliedEdits& applied,
                   const Workers& workers, Timings& timings);
}  // namespace seam
