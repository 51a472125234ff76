#pragma once
#include <span>

#include "libplanner/seam/draft.h"

namespace seam {
/// Heaps the slope up behind the `banks`, falling a block for each block, so that no dam's face shows.
/// Returns the columns that it raised.
[[nodiscard]] std::vector<Slot> embank(Draft& draft, std::span<const Slot> banks);
}  // namespace seam
