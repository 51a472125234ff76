#pragma once
#include <span>
#include <vector>

#include "libsurvey/tile_layout.h"

namespace seam {
/// Groups `slots` into regions that join side to side, and calls visit(span of Slot) for each, in the order
/// of their first slots. joins(Slot from, Slot to) says whether two listed neighbours belong together.
template <class Joins, class Visit>
void forEachRegion(const TileLayout& layout, std::span<const Slot> slots, Joins&& joins, Visit&& visit) {
  std::vector<bool> waiting((layout.size() + 1) * kTileArea);
  for (const Slot slot : slots) waiting[slot] = true;
  std::vector<Slot> region;
  for (const Slot start : slots) {
    if (!waiting[start]) continue;
    waiting[start] = false;
    region.assign(1, start);
    for (std::size_t next = 0; next < region.size(); ++next) {
      const Slot from = region[next];
      for (const Slot to : layout.neighbours(from)) {
        if (!waiting[to] || !joins(from, to)) continue;
        waiting[to] = false;
        region.push_back(to);
      }
    }
    visit(std::span<const Slot>(region));
  }
}
}  // namespace seam
