// What both saved forms do to a Land that they have read, so that no file can break its invariants.
#pragma once
#include <cstddef>

#include "libsurvey/survey.h"

namespace seam {
/// Throws InputError if the bounds, sea, area, features or chunks are impossible.
void checkFacts(const Land& land);

/// Makes one tile's layers agree with its ground: nothing lies on land that is not generated, and water at
/// or below the ground is none. Throws InputError if a value is out of range.
void settleTile(Land& land, std::size_t tile);
}  // namespace seam
