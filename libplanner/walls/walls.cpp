#include "libplanner/walls/walls.h"

#include <set>

#include "libplanner/walls/lands.h"

namespace seam {
namespace {
/// Places in ChunkGraph::borders.
using Borders = std::vector<std::size_t>;

/// About one natural border in 400 has more relief.
constexpr Evidence kSuspect = 3 * kOneNat;

/// Sets of borders that meet end to end.
std::vector<Borders> chainUp(const ChunkGraph& graph, const Borders& borders) {
  std::multimap<ChunkPos, std::size_t> byCorner;
  for (const std::size_t i : borders) {
    for (const ChunkPos corner : graph.borders[i].corners()) byCorner.emplace(corner, i);
  }
  std::set<std::size_t> waiting(borders.begin(), borders.end());
  std::vector<Borders> chains;
  while (!waiting.empty()) {
    Borders& chain = chains.emplace_back(1, waiting.extract(waiting.begin()).value());
    for (std::size_t next = 0; next < chain.size(); ++next) {
      for (const ChunkPos corner : graph.borders[chain[next]].corners()) {
        for (auto [met, end] = byCorner.equal_range(corner); met != end; ++met) {
          if (waiting.erase(met->second) != 0) chain.push_back(met->second);
        }
      }
    }
  }
  return chains;
}

struct LineTally {
  std::int64_t count = 0;
  std::int64_t relief = 0;
  std::int64_t biomeChanges = 0;
  std::int64_t versionChanges = 0;
  std::int64_t worked = 0;

  LineTally(const ChunkGraph& graph, const Borders& borders) : count(std::ssize(borders)) {
    for (const std::size_t i : borders) {
      const Border& border = graph.borders[i];
      relief += border.relief;
      biomeChanges += border.biomeChanges;
      versionChanges += border.versionChanges;
      worked += border.worked;
    }
  }
  /// Players dig and level along chunk lines too, but that changes neither biomes nor versions.
  [[nodiscard]] bool isEarthwork() const {
    return 4 * worked >= 3 * count && biomeChanges < 4 * count && 2 * versionChanges < count;
  }
};

/// Marks the chains of suspect borders whose relief past that of a mere suspect adds up to `least`.
void markChains(const ChunkGraph& graph, Borders borders, Evidence least, std::vector<bool>& raw) {
  std::erase_if(borders, [&](std::size_t i) { return graph.borders[i].relief <= kSuspect; });
  for (const Borders& chain : chainUp(graph, borders)) {
    const LineTally tally(graph, chain);
    if (tally.relief - kSuspect * tally.count < least || tally.isEarthwork()) continue;
    for (const std::size_t i : chain) raw[i] = true;
  }
}

/// On a frontier whose heights break as a rule, every step is a wall. On one that was mended, or is only
/// where an upgrade stopped, a stretch has to show that by itself; away from any frontier, more so.
std::vector<bool> findRawBorders(const ChunkGraph& graph) {
  constexpr Evidence kLeastOnFrontier = 9 * kOneNat;
  const LandNumbers lands = groupLands(graph);
  std::map<std::pair<std::uint32_t, std::uint32_t>, Borders> frontiers;
  Borders inland;
  for (std::size_t i = 0; i < graph.borders.size(); ++i) {
    const auto [a, b] = graph.borders[i].chunks;
    if (lands[a] != lands[b]) {
      frontiers[std::minmax(lands[a], lands[b])].push_back(i);
    } else if (graph.borders[i].relief > kSuspect) {
      inland.push_back(i);
    }
  }
  std::vector<bool> raw(graph.borders.size());
  markChains(graph, inland, kLeastFrontier, raw);
  for (const auto& [between, frontier] : frontiers) {
    const LineTally tally(graph, frontier);
    if (tally.isEarthwork()) continue;
    if (tally.relief >= kLeastFrontier) {
      for (const std::size_t i : frontier) raw[i] = true;
    } else {
      markChains(graph, frontier, kLeastOnFrontier, raw);
    }
  }
  return raw;
}

/// Adds one column's step to the last wall, or starts another.
void extendWalls(const ChunkGraph& graph, std::size_t index, std::size_t along, std::vector<Wall>& walls) {
  constexpr int kWidestGap = 4;
  const Border& border = graph.borders[index];
  const Column at = rimColumn(beside(border.at, border.facing), opposite(border.facing), along);
  const auto goesOn = [&](const Wall& wall) {
    const Column gap = at - wall.to;
    return wall.facing == border.facing && (border.facing == Facing::East ? gap.x : gap.z) == 0 &&
           gap.x + gap.z <= kWidestGap + 1;
  };
  if (walls.empty() || !goesOn(walls.back())) walls.push_back({.from = at, .facing = border.facing});
  Wall& wall = walls.back();
  const int step = border.steps[along];
  wall.to = at;
  wall.face += step;
  wall.versionChanges |= border.versionChanges;
  wall.biomeChanges |= border.biomeChanges > kRimLength / 2;
  if (step <= wall.height) return;
  wall.height = step;
  wall.visit = {at.x, border.top + 1, at.z};
  wall.submerged = border.submerged;
  wall.border = index;
}
}  // namespace

WallFinding findWalls(const ChunkGraph& graph, int leastHeight) {
  constexpr int kTooHighToJump = 2;
  WallFinding finding{.raw = findRawBorders(graph)};
  Borders raw;
  for (std::size_t i = 0; i < graph.borders.size(); ++i) {
    if (finding.raw[i]) raw.push_back(i);
  }
  std::ranges::sort(raw, {}, [&](std::size_t i) {
    const auto [x, z] = graph.borders[i].at;
    return graph.borders[i].facing == Facing::East ? std::tuple(0, x, z) : std::tuple(1, z, x);
  });
  for (const std::size_t i : raw) {
    for (std::size_t along = 0; along < kRimLength; ++along) {
      if (graph.borders[i].steps[along] >= std::min(kTooHighToJump, leastHeight))
        extendWalls(graph, i, along, finding.walls);
    }
  }
  std::erase_if(finding.walls, [&](const Wall& wall) { return wall.height < leastHeight; });
  std::ranges::stable_sort(finding.walls, std::greater(), &Wall::face);
  return finding;
}
}  // namespace seam
