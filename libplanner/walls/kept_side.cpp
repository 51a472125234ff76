#include "libplanner/walls/kept_side.h"

#include "libplanner/walls/lands.h"

namespace seam {
namespace {
/// The land on one side of some walls.
struct WalledLand {
  std::vector<int> versions;  // of its chunks
  std::int64_t used = 0;      // chunks that are built on or lived in
  std::int64_t betaSea = 0;
  std::int64_t inner = 0;     // borders between two of its chunks
  std::int64_t frontier = 0;  // borders with other lands
  std::set<std::uint32_t> across;
  bool kept = false;

  /// In the order of KeptSide::Reason; the least is kept.
  [[nodiscard]] std::array<std::int64_t, 4> rank() {
    constexpr std::int64_t kFine = 1'000'000;
    const std::int64_t size = std::ssize(versions);
    // A visit upgrades a chunk, so the oldest ones date the land, but for a few that were placed wrongly.
    const auto early = versions.begin() + size / 16;
    std::ranges::nth_element(versions, early);
    const std::int64_t openSides = 4 * size - 2 * inner - frontier;
    return {*early, -((kFine * used + size - 1) / size), betaSea * 50 > size ? 0 : 1,
            kFine * openSides / (openSides + frontier)};
  }
};
using WalledLands = std::map<std::uint32_t, WalledLand>;

WalledLands describeSides(const ChunkGraph& graph, const WallFinding& finding, const LandNumbers& sides,
                          const std::set<ChunkPos>& built, std::int64_t livedInTicks) {
  WalledLands lands;
  for (const Wall& wall : finding.walls) {
    const auto [a, b] = graph.borders[wall.border].chunks;
    lands[sides[a]].across.insert(sides[b]);
    lands[sides[b]].across.insert(sides[a]);
  }
  for (std::size_t i = 0; i < graph.chunks.size(); ++i) {
    const auto land = lands.find(sides[i]);
    if (land == lands.end()) continue;
    const ChunkFacts& facts = graph.chunks[i].facts;
    land->second.versions.push_back(facts.dataVersion);
    land->second.used += built.contains(facts.at) || facts.inhabitedTicks > livedInTicks;
    land->second.betaSea += graph.chunks[i].betaSea;
  }
  for (const Border& border : graph.borders) {
    const auto a = lands.find(sides[border.chunks[0]]);
    const auto b = lands.find(sides[border.chunks[1]]);
    if (a != lands.end()) ++(a == b ? a->second.inner : a->second.frontier);
    if (b != lands.end() && a != b) ++b->second.frontier;
  }
  return lands;
}

/// Round the walls, if most of the kept land's outline lies outside it.
Box areaToMend(const ChunkGraph& graph, const WallFinding& finding, const std::vector<bool>& kept, int band) {
  Box area;
  for (const Wall& wall : finding.walls) area = area.joined(Box::spanning(wall.from, wall.to).grown(band));
  std::int64_t balance = 0;
  for (std::size_t i = 0; i < graph.borders.size(); ++i) {
    const Border& border = graph.borders[i];
    if (kept[border.chunks[0]] != kept[border.chunks[1]])
      balance += finding.raw[i] || area.overlaps(border.at.box()) ? -1 : 3;
  }
  return balance > 0 ? area : Box{};
}
}  // namespace

KeptSide chooseKeptSide(const ChunkGraph& graph, const WallFinding& finding, const std::set<ChunkPos>& built,
                        std::int64_t livedInTicks, int band) {
  const LandNumbers sides = groupSides(graph, finding.raw);
  WalledLands lands = describeSides(graph, finding, sides, built, livedInTicks);
  std::vector<std::pair<std::array<std::int64_t, 4>, std::uint32_t>> ranked;
  for (auto& [number, land] : lands) ranked.emplace_back(land.rank(), number);
  std::ranges::sort(ranked);
  for (const auto& [rank, number] : ranked) {
    WalledLand& land = lands.at(number);
    land.kept = std::ranges::none_of(land.across, [&](std::uint32_t other) { return lands.at(other).kept; });
  }

  KeptSide side;
  std::vector<bool> kept(graph.chunks.size());
  for (std::size_t i = 0; i < graph.chunks.size(); ++i) {
    const auto land = lands.find(sides[i]);
    kept[i] = land != lands.end() && land->second.kept;
    if (kept[i]) side.chunks.push_back(graph.chunks[i].facts.at);
  }
  const auto isLeft = [&](const Wall& wall) {
    return std::ranges::none_of(graph.borders[wall.border].chunks, [&](std::uint32_t i) { return kept[i]; });
  };
  side.wallsLeft = static_cast<std::size_t>(std::ranges::count_if(finding.walls, isLeft));
  side.area = areaToMend(graph, finding, kept, band);

  const auto [a, b] = graph.borders[std::ranges::find_if_not(finding.walls, isLeft)->border].chunks;
  const auto one = lands.at(sides[a]).rank();
  const auto differs = std::ranges::mismatch(one, lands.at(sides[b]).rank()).in1 - one.begin();
  side.reason = std::min(static_cast<KeptSide::Reason>(differs), KeptSide::Reason::Enclosed);
  return side;
}
}  // namespace seam
