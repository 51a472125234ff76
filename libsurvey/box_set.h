#pragma once
#include <algorithm>
#include <tuple>
#include <vector>

#include "libsurvey/coords.h"

namespace seam {
/// The same columns in fewer boxes: those that lie end to end along x are joined, and then along z.
[[nodiscard]] inline std::vector<Box> joinedEndToEnd(std::vector<Box> boxes) {
  std::erase_if(boxes, [](const Box& box) { return box.empty(); });
  for (int turn = 0; turn < 2; ++turn) {
    std::ranges::sort(boxes, {}, [](const Box& box) { return std::tuple(box.z0, box.z1, box.x0); });
    std::vector<Box> rows;
    for (const Box& box : boxes) {
      const bool continues = !rows.empty() && rows.back().z0 == box.z0 && rows.back().z1 == box.z1 &&
                             box.x0 <= rows.back().x1 + 1;
      continues ? rows.back() = rows.back().joined(box) : rows.emplace_back(box);
    }
    for (Box& box : rows) box = {box.z0, box.x0, box.z1, box.x1};
    boxes = std::move(rows);
  }
  return boxes;
}
}  // namespace seam
