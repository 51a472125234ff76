#pragma once
#include "libplanner/structure/template.h"

namespace seam {
/// One of a template's `processors`. The template's palette and tags must be complete.
[[nodiscard]] Processor readProcessor(const Field& field, const Template& owner);
}  // namespace seam
