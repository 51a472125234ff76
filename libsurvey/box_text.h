#pragma once
#include <fmt/core.h>

#include <string>

#include "libsurvey/coords.h"

namespace seam {
/// As users type a box: X0,Z0,X1,Z1.
[[nodiscard]] inline std::string boxText(const Box& box) {
  return fmt::format("{},{},{},{}", box.x0, box.z0, box.x1, box.z1);
}
}  // namespace seam
