// A worn margin brings another world's sand, snow and ice, which would end along chunk lines.
#pragma once
#include "libplanner/seam/draft.h"

namespace seam {
/// Covers the worn margin, and a wandering strip beyond it, with turf, or with snow where the land round it
/// is cold, and thaws their ice. A style with no lagoon keeps the land's own surface.
void mantleMargin(Draft& draft);
}  // namespace seam
