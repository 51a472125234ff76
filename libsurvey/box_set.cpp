#include "libsurvey/box_set.h"

#include <algorithm>
#include <tuple>

namespace seam {
namespace {
/// Cuts the boxes wherever one starts or ends along z, so that any two have the same rows or none in common.
std::vector<Box> cutIntoStrips(std::span<const Box> boxes) {
  std::vector<int> cuts;
  for (const Box& box : boxes) cuts.insert(cuts.end(), {box.z0, box.z1 + 1});
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  std::vector<Box> strips;
  for (const Box& box : boxes) {
    for (auto cut = std::ranges::lower_bound(cuts, box.z0); !box.empty() && *cut <= box.z1; ++cut)
      strips.push_back({box.x0, *cut, box.x1, cut[1] - 1});
  }
  return strips;
}

/// Joins those with the same rows that meet along x, takes `depth` off both ends, and swaps x and z.
std::vector<Box> joinAndTurn(std::vector<Box> boxes, int depth) {
  std::ranges::sort(boxes, {}, [](const Box& box) { return std::tuple(box.z0, box.z1, box.x0); });
  std::vector<Box> turned;
  for (auto next = boxes.begin(); next != boxes.end();) {
    Box run = *next;
    for (; next != boxes.end() && next->z0 == run.z0 && next->z1 == run.z1 && next->x0 <= run.x1 + 1; ++next)
      run.x1 = std::max(run.x1, next->x1);
    if (run.width() > 2 * depth) turned.push_back({run.z0, run.x0 + depth, run.z1, run.x1 - depth});
  }
  return turned;
}
}  // namespace

std::vector<Box> interiorOf(std::span<const Box> land, int depth) {
  const auto joinEndToEnd = [](std::vector<Box> boxes) {
    return joinAndTurn(joinAndTurn(std::move(boxes), 0), 0);
  };
  std::vector<Box> boxes = joinEndToEnd({land.begin(), land.end()});
  for (int turn = 0; turn < 2; ++turn) boxes = joinEndToEnd(joinAndTurn(cutIntoStrips(boxes), depth));
  return boxes;
}
}  // namespace seam
