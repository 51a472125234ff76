#include "libplanner/port/outline.h"

#include <cmath>

namespace seam {
namespace {
/// With the chunks at each offset for which near(Column) holds. Only those on the outline can add any.
template <class Near>
ChunkSet spreadChunks(const ChunkSet& chunks, int reach, Near near) {
  ChunkSet spread = chunks;
  for (const auto& [at, facing] : outlineOf(chunks)) {
    for (int x = -reach; x <= reach; ++x) {
      auto hint = spread.lower_bound({at.x + x, at.z - reach});
      for (int z = -reach; z <= reach; ++z) {
        if (near(Column{x, z})) hint = std::next(spread.insert(hint, {at.x + x, at.z + z}));
      }
    }
  }
  return spread;
}
}  // namespace

std::vector<std::pair<ChunkPos, Facing>> outlineOf(const ChunkSet& chunks) {
  // Neighbours come in the same order as the chunks, so each side needs one walk and no search.
  const std::vector<ChunkPos> sorted(chunks.begin(), chunks.end());
  std::array<std::size_t, std::size(kFacings)> places{};
  std::vector<std::pair<ChunkPos, Facing>> sides;
  for (const ChunkPos at : sorted) {
    for (const Facing facing : kFacings) {
      std::size_t& place = places[static_cast<std::size_t>(facing)];
      while (place < sorted.size() && sorted[place] < beside(at, facing)) ++place;
      if (place == sorted.size() || sorted[place] != beside(at, facing)) sides.emplace_back(at, facing);
    }
  }
  return sides;
}

ChunkSet grown(const ChunkSet& chunks, int rings) {
  return spreadChunks(chunks, rings, [](Column) { return true; });
}

ChunkSet shrunk(const ChunkSet& chunks) {
  ChunkSet inner = chunks;
  for (const auto& [at, facing] : outlineOf(chunks))
    forEachSquare<ChunkPos>(beside(at, facing).box().grown(1), [&](ChunkPos near) { inner.erase(near); });
  return inner;
}

ChunkSet withinReach(const ChunkSet& chunks, int reach) {
  return spreadChunks(chunks, reach,
                      [&](Column to) { return to.x * to.x + to.z * to.z <= reach * (reach + 1); });
}

std::vector<Box> partsIn(const ChunkSet& chunks, const Box& box) {
  std::vector<Box> parts;
  const auto end = chunks.upper_bound(ChunkPos::of(box.southEast()));
  for (auto at = chunks.lower_bound(ChunkPos::of(box.northWest())); !box.empty() && at != end; ++at) {
    if (box.overlaps(at->box())) parts.push_back(box.clippedTo(at->box()));
  }
  return parts;
}

bool cutsThrough(const ChunkSet& chunks, const Landmark& landmark) {
  const auto inside = [&](ChunkPos at) { return chunks.contains(at); };
  return std::ranges::any_of(landmark.chunks, inside) && !std::ranges::all_of(landmark.chunks, inside);
}

void addEdgeSteps(const PortSite& site, ChunkPos inside, Facing facing, std::vector<EdgeStep>& steps) {
  const auto old = site.old.rims.find(inside);
  const auto fresh = site.fresh.rims.find(beside(inside, facing));
  if (old == site.old.rims.end() || fresh == site.fresh.rims.end()) return;
  const Rim& in = rimOf(old->second, facing);
  const Rim& out = rimOf(fresh->second, opposite(facing));
  for (std::size_t i = 0; i < kRimLength; ++i) {
    if (in.ground[i] == kNoHeight || out.ground[i] == kNoHeight) continue;
    steps.push_back({rimColumn(inside, facing, i), std::abs(in.surface(i) - out.surface(i)),
                     std::abs(in.ground[i] - out.ground[i]),
                     in.water[i] != kNoHeight && out.water[i] == kNoHeight,
                     in.water[i] != kNoHeight && out.water[i] != kNoHeight && in.water[i] != out.water[i]});
  }
}

std::vector<EdgeStep> edgeSteps(const PortSite& site, const ChunkSet& chunks) {
  std::vector<EdgeStep> steps;
  for (const auto& [at, facing] : outlineOf(chunks)) addEdgeSteps(site, at, facing, steps);
  return steps;
}

EdgeFigures measureEdge(std::span<const EdgeStep> steps) {
  if (steps.empty()) return {};
  std::vector<int> heights;
  std::int64_t squares = 0;
  for (const EdgeStep& step : steps) {
    heights.push_back(step.surface);
    squares += std::int64_t{step.surface} * step.surface;
  }
  std::ranges::sort(heights);
  const auto quartile = [&](std::size_t number) {
    const std::size_t quarters = number * (heights.size() - 1);
    const int below = heights[quarters / 4];
    return below + (heights[(quarters + 3) / 4] - below) * static_cast<double>(quarters % 4) / 4;
  };
  return {heights.size(), quartile(2), quartile(3), heights.back(),
          std::sqrt(static_cast<double>(squares) / static_cast<double>(heights.size()))};
}

ChunkSet missingAround(const PortSite& site, const ChunkSet& chunks) {
  ChunkSet missing = grown(chunks, 1);
  std::erase_if(missing, [&](ChunkPos at) { return chunks.contains(at) || site.fresh.rims.contains(at); });
  return missing;
}
}  // namespace seam
