#include "libplanner/port/outline.h"

#include <cmath>

namespace seam {
namespace {
/// With the chunks at each offset for which near(Column) holds. Only those on the outline can add any.
template <class Near>
ChunkSet spreadChunks(const ChunkSet& chunks, int reach, Near near) {
  ChunkSet spread = chunks;
  for (const ChunkPos at : chunks) {
    if (std::ranges::all_of(kFacings, [&](Facing facing) { return chunks.contains(beside(at, facing)); }))
      continue;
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

ChunkSet grown(const ChunkSet& chunks, int rings) {
  return spreadChunks(chunks, rings, [](Column) { return true; });
}

ChunkSet shrunk(const ChunkSet& chunks) {
  ChunkSet inner;
  for (const ChunkPos at : chunks) {
    bool enclosed = true;
    forEachSquare<ChunkPos>(at.box().grown(1),
                            [&](ChunkPos near) { enclosed = enclosed && chunks.contains(near); });
    if (enclosed) inner.insert(inner.end(), at);
  }
  return inner;
}

ChunkSet withinReach(const ChunkSet& chunks, int reach) {
  return spreadChunks(chunks, reach,
                      [&](Column to) { return to.x * to.x + to.z * to.z <= reach * (reach + 1); });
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
  for (const ChunkPos at : chunks) {
    for (const Facing facing : kFacings) {
      if (!chunks.contains(beside(at, facing))) addEdgeSteps(site, at, facing, steps);
    }
  }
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
