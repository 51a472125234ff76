#pragma once
#include "libplanner/structure/template.h"

namespace seam {
/// Reads a `betamoon_structure` document. Throws InputError.
[[nodiscard]] Template readTemplate(const Field& document, BlockTable& blocks);
}  // namespace seam
