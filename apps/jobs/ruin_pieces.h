#pragma once
#include "libplanner/seam/ruin_set.h"

namespace seam {
/// The built-in pieces, with the config's `ruinPieces` added, replaced or removed. Throws InputError.
[[nodiscard]] RuinSet loadRuinPieces(const Config& config, const Workers& workers);
}  // namespace seam
