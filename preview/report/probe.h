#pragma once
#include <string>

#include "preview/scene.h"

namespace seam {
/// What each step decided for one column, a line a step. Throws InputError if no grid has the column.
[[nodiscard]] std::string probe(const Scene& scene, Column at);
}  // namespace seam
