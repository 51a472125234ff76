#pragma once
#include "libplanner/noise/dice.h"

namespace seam {
/// Calls visit(Column, Dice) for the points of a jittered, world-aligned grid that fall in `box`. Points are
/// at least `gap` apart along x or z, and the dice are the point's own.
template <class Visit>
void scatter(const Box& box, Dice dice, int spacing, int gap, Visit&& visit) {
  const Box cells{floorDiv(box.x0, spacing), floorDiv(box.z0, spacing), floorDiv(box.x1, spacing),
                  floorDiv(box.z1, spacing)};
  forEachColumn(cells, [&](Column cell) {
    const Dice own = dice.at(cell);
    const Column point{cell.x * spacing + own.with(0).between(0, spacing - gap),
                       cell.z * spacing + own.with(1).between(0, spacing - gap)};
    if (box.contains(point)) visit(point, own);
  });
}
}  // namespace seam
