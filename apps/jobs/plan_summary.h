#pragma once
#include "preview/scene.h"

namespace seam {
/// Prints a few lines on what the plan does and what it would clear away, and warns of what falls short.
void summarise(const Scene& scene);
}  // namespace seam
