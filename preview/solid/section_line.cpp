#include "preview/solid/section_line.h"

#include <bit>
#include <cstdlib>

namespace seam {
namespace {
constexpr int kInsideBase = 24;
constexpr int kPastSeam = 16;
constexpr int kLongestWalk = 1024;

Column times(Column way, int count) { return {way.x * count, way.z * count}; }

struct Walk {
  int length = 0;
  std::int64_t interest = 0;
};

/// Goes out from the base's edge for as long as the seam lasts.
Walk walk(const PlannedLand& planned, Column start, Column way, const Box& within) {
  const Landscape after = planned.landscape();
  Walk walked;
  unsigned zones = 0;
  for (Column c = start;
       within.contains(c) && planned.plan.zone[c] != Zone::None && walked.length < kLongestWalk;
       c = c + way, ++walked.length) {
    // A walk that runs along the base would show one zone stretched out.
    if (planned.plan.distance[c] < 0.8F * static_cast<float>(walked.length)) return {};
    zones |= 1U << static_cast<unsigned>(planned.plan.zone[c]);
    walked.interest += std::min(std::abs(after.ground(c) - planned.land.ground[c]), 12);
  }
  walked.interest += 400 * std::popcount(zones);
  return walked;
}
}  // namespace

std::vector<Column> columnsAlong(Column from, Column to, const Box& within) {
  const Column way = to - from;
  const bool alongX = std::abs(way.x) >= std::abs(way.z);
  const int steps = std::abs(alongX ? way.x : way.z);
  const auto share = [steps](int whole, int step) {
    return static_cast<int>((2 * std::int64_t{whole} * step + (whole < 0 ? -steps : steps)) /
                            std::max(2 * steps, 1));
  };
  // Only the steps that can lie in the box are taken: the ends may be a world apart.
  const int sign = (alongX ? way.x : way.z) < 0 ? -1 : 1;
  const int a = sign * (alongX ? within.x0 - from.x : within.z0 - from.z);
  const int b = sign * (alongX ? within.x1 - from.x : within.z1 - from.z);
  std::vector<Column> columns;
  for (int step = std::max(std::min(a, b), 0); step <= std::min(std::max(a, b), steps); ++step) {
    const Column c = from + Column{share(way.x, step), share(way.z, step)};
    if (within.contains(c)) columns.push_back(c);
  }
  return columns;
}

std::pair<Column, Column> tellingLine(const PlannedLand& planned, const Box& within) {
  const Plan& plan = planned.plan;
  const int middle = within.z0 + within.depth() / 2;
  std::pair<Column, Column> line{{within.x0, middle}, {within.x1, middle}};
  std::int64_t best = 0;
  for (Slot slot = 0; plan.layout().has(slot); ++slot) {
    if (plan.zone[slot] == Zone::None || plan.distance[slot] > 1) continue;
    const Column start = plan.layout().column(slot);
    for (const Column way : {Column{1, 0}, Column{0, 1}, Column{-1, 0}, Column{0, -1}}) {
      const bool tried = (way.x == 0 ? start.x : start.z) % 4 == 0;
      if (!tried || planned.landscape().keep(start - way) != Keep::Base) continue;
      const Walk walked = walk(planned, start, way, within);
      if (walked.interest <= best) continue;
      best = walked.interest;
      line = {start - times(way, kInsideBase), start + times(way, walked.length + kPastSeam)};
    }
  }
  // Left to right, as on the map.
  if (line.second < line.first) std::swap(line.first, line.second);
  return line;
}
}  // namespace seam
