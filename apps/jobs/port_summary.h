#pragma once
#include <functional>
#include <string>
#include <string_view>

#include "libplanner/port/outline.h"

namespace seam {
struct Ported {
  const PortSite& site;
  const ChunkSet& chunks;
  EdgeFigures edge;
  EdgeFigures evenEdge;  // what an even margin would leave
};

/// What came over, what it replaced and what stays behind, line by line. Logs a warning for each thing that
/// is cut in two.
void summarise(const Ported& ported, const std::function<void(std::string_view)>& print);
[[nodiscard]] std::string portJson(const Ported& ported);
}  // namespace seam
