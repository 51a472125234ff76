#pragma once
#include "libplanner/structure/template.h"

namespace seam {
[[nodiscard]] Marker readMarker(const Field& element);
/// A loot element is carried as a marker named "loot", whose value is the element.
[[nodiscard]] Marker readLoot(const Field& element);
}  // namespace seam
