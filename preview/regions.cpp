#include "preview/regions.h"

#include <numeric>
#include <tuple>
#include <utility>

namespace seam {
namespace {
/// The row, then the column.
std::pair<int, int> cellOf(const Region& part) {
  const RegionCell cell = RegionCell::of(part.box.northWest());
  return {cell.z, cell.x};
}

/// Disjoint sets, each led by its lowest member.
class Groups {
 public:
  explicit Groups(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  std::size_t leader(std::size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void join(std::size_t a, std::size_t b) {
    a = leader(a);
    b = leader(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::size_t> parents_;
};
}  // namespace

std::vector<Region> joinCells(std::vector<Region> parts) {
  if (!std::ranges::is_sorted(parts, {}, cellOf)) std::ranges::sort(parts, {}, cellOf);
  Groups groups(parts.size());
  std::size_t above = 0;  // the first part that is not before the cell to the north-west
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto [z, x] = cellOf(parts[i]);
    if (i > 0 && cellOf(parts[i - 1]) >= std::pair(z, x - 1)) groups.join(i, i - 1);
    if (i > 0 && cellOf(parts[i - 1]) == std::pair(z, x)) continue;
    while (cellOf(parts[above]) < std::pair(z - 1, x - 1)) ++above;
    for (std::size_t j = above; cellOf(parts[j]) <= std::pair(z - 1, x + 1); ++j) groups.join(i, j);
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (const std::size_t leader = groups.leader(i); leader != i)
      parts[leader].add(std::exchange(parts[i], {}));
  }
  std::erase_if(parts, [](const Region& part) { return part.count == 0; });
  std::ranges::sort(parts, {}, [](const Region& part) {
    return std::tuple(-part.count, part.box.z0, part.box.x0, part.box.z1, part.box.x1);
  });
  return parts;
}

Region total(const std::vector<Region>& regions) {
  Region sum;
  for (const Region& region : regions) sum.add(region);
  return sum;
}
}  // namespace seam
