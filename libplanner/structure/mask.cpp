#include "libplanner/structure/mask.h"

#include "libplanner/structure/vocabulary.h"

namespace seam {
namespace {
int cross(Column from, Column a, Column b) {
  return (a.x - from.x) * (b.z - from.z) - (a.z - from.z) * (b.x - from.x);
}

/// Andrew's monotone chain, 1979. The points are sorted by z, then x.
std::vector<Column> hullCorners(std::vector<Column> points) {
  std::vector<Column> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t floor = hull.size();
    for (const Column point : points) {
      while (hull.size() >= floor + 2 && cross(hull[hull.size() - 2], hull.back(), point) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

AreaMask lineBetween(Column a, Column b, Turn turn) {
  const Column from = std::min(turn.inverse()(a), turn.inverse()(b));
  const Column span = std::max(turn.inverse()(a), turn.inverse()(b)) - from;
  const int steps = ringDistance(span);
  std::vector<Column> columns;
  for (int step = 0; step <= steps; ++step) {
    columns.push_back(
        turn(from + Column{roundedDiv(span.x * step, steps), roundedDiv(span.z * step, steps)}));
  }
  return AreaMask(columns);
}

/// Marks all that can be reached from `start`, side by side, through columns that are `open`.
template <class Open>
void flood(Column start, BoxValues<std::uint8_t>& reached, Open open) {
  for (std::vector<Column> waiting{start}; !waiting.empty();) {
    const Column c = waiting.back();
    waiting.pop_back();
    if (!reached.box().contains(c) || reached(c) != 0 || !open(c)) continue;
    reached[c] = 1;
    for (const Column step : kSideSteps) waiting.push_back(c + step);
  }
}
}  // namespace

AreaMask::AreaMask(const std::vector<Column>& columns) : columns_(columns) {
  fitBox();
  members_ = {box_, 0};
  for (const Column c : columns) members_[c] = 1;
  columns_.clear();
  forEachColumn(box_, [&](Column c) {
    if (members_[c] != 0) columns_.push_back(c);
  });
}

void AreaMask::fitBox() {
  if (empty()) return;
  Box box = Box::spanning(columns_.front(), columns_.front());
  for (const Column c : columns_)
    box = {std::min(box.x0, c.x), std::min(box.z0, c.z), std::max(box.x1, c.x), std::max(box.z1, c.z)};
  box_ = box;
}

// Two sweeps of a chamfer transform are exact for this metric.
BoxValues<int> ringDistances(const AreaMask& mask, const Box& within) {
  constexpr int kFar = 1000;
  BoxValues<int> distances(within.grown(1), kFar);
  for (const Column c : mask.columns()) distances[c] = 0;
  const auto relax = [&](Column c, int way) {
    const int nearest = std::min({distances[{c.x - way, c.z}], distances[{c.x - 1, c.z - way}],
                                  distances[{c.x, c.z - way}], distances[{c.x + 1, c.z - way}]});
    distances[c] = std::min(distances[c], nearest + 1);
  };
  forEachColumn(within, [&](Column c) { relax(c, 1); });
  forEachColumn(within, [&](Column c) { relax(within.northWest() + within.southEast() - c, -1); });
  return distances;
}

AreaMask dilated(const AreaMask& mask, int by) {
  const BoxValues<int> distances = ringDistances(mask, mask.box().grown(by));
  return {mask.box().grown(by), [&](Column c) { return distances(c) <= by; }};
}

AreaMask peeled(const AreaMask& mask) {
  return {mask.box(), [&](Column c) {
            return mask.has(c) &&
                   std::ranges::all_of(kSideSteps, [&](Column step) { return mask.has(c + step); });
          }};
}

AreaMask convexHull(const AreaMask& mask, Turn turn) {
  if (mask.size() < 2) return mask;
  const std::vector<Column> hull = hullCorners(mask.columns());
  if (hull.size() == 2) return lineBetween(hull[0], hull[1], turn);
  return {mask.box(), [&](Column c) {
            for (std::size_t i = 0; i < hull.size(); ++i) {
              if (cross(hull[i], hull[(i + 1) % hull.size()], c) < 0) return false;
            }
            return true;
          }};
}

AreaMask roundedBox(const Box& box, int cornerRadius) {
  const int r = std::min({cornerRadius, box.width() / 2, box.depth() / 2});
  return {box, [&](Column c) {
            const int dx = std::max({0, box.x0 + r - c.x, c.x - box.x1 + r});
            const int dz = std::max({0, box.z0 + r - c.z, c.z - box.z1 + r});
            return dx * dx + dz * dz <= r * r;
          }};
}

AreaMask holesOf(const AreaMask& mask) {
  BoxValues<std::uint8_t> outside(mask.box().grown(1), 0);
  flood(outside.box().northWest(), outside, [&](Column c) { return !mask.has(c); });
  return {mask.box(), [&](Column c) { return !mask.has(c) && outside(c) == 0; }};
}

std::optional<std::size_t> findStep(const AreaMask& mask, std::span<const int> heights, int limit) {
  BoxValues<int> laidOut(mask.box(), 0);
  for (std::size_t i = 0; i < heights.size(); ++i) laidOut[mask.columns()[i]] = heights[i];
  for (std::size_t i = 0; i < heights.size(); ++i) {
    for (const Column step : std::span(kSideSteps).first(2)) {
      const Column next = mask.columns()[i] + step;
      if (mask.has(next) && std::abs(laidOut[next] - heights[i]) > limit) return i;
    }
  }
  return std::nullopt;
}

int countComponents(const AreaMask& mask) {
  BoxValues<std::uint8_t> reached(mask.box(), 0);
  int count = 0;
  for (const Column start : mask.columns()) {
    if (reached(start) != 0) continue;
    ++count;
    flood(start, reached, [&](Column c) { return mask.has(c); });
  }
  return count;
}
}  // namespace seam
