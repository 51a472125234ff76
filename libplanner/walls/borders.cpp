#include "libplanner/walls/borders.h"

#include <bit>
#include <cstdlib>

namespace seam {
namespace {
bool hasGround(const Rim& rim, std::size_t i) {
  return rim.ground[i] != kNoHeight && rim.behind[i] != kNoHeight;
}

/// A cliff wanders over the line and is steep beside it too; a wall breaks exactly on it, column after
/// column, however low it is. The weights are a logistic fit of real borders against borders spliced from
/// two worlds, rounded.
Evidence weighRelief(const Rim& first, const Rim& second) {
  int breaks = 0;
  int roughness = 0;
  int spills = 0;
  for (std::size_t i = 0; i < kRimLength; ++i) {
    if (!hasGround(first, i) || !hasGround(second, i) || ((first.built | second.built) >> i & 1) != 0)
      continue;
    const int before = first.ground[i] - first.behind[i];
    const int across = second.ground[i] - first.ground[i];
    const int after = second.behind[i] - second.ground[i];
    const int excess = std::max(across - std::max({before, after, 0}), std::min({before, after, 0}) - across);
    breaks += std::clamp(excess, 0, 2);
    roughness += std::min(std::abs(before), 2) + std::min(std::abs(after), 2);
    spills += first.water[i] > second.surface(i) || second.water[i] > first.surface(i);
  }
  return -72 + 9 * breaks - 7 * roughness / 4 + 6 * spills;
}

bool isDeadLevel(const Rim& rim) {
  const auto level = [&](Height y) { return y == rim.ground[0]; };
  return std::ranges::all_of(rim.ground, level) && std::ranges::all_of(rim.behind, level);
}

Border measureBorder(ChunkPos at, Facing facing, const Rim& first, const Rim& second) {
  constexpr int kMostlyBare = 10;
  Border border{.at = at, .facing = facing, .relief = static_cast<std::int16_t>(weighRelief(first, second))};
  border.worked = isDeadLevel(first) != isDeadLevel(second) ||
                  std::abs(std::popcount(first.bare) - std::popcount(second.bare)) >= kMostlyBare;
  int tallest = 0;
  for (std::size_t i = 0; i < kRimLength; ++i) {
    if (first.ground[i] == kNoHeight || second.ground[i] == kNoHeight) continue;
    if (first.biome[i] != second.biome[i] && first.biome[i] != 0 && second.biome[i] != 0)
      ++border.biomeChanges;
    const int step = std::max(std::abs(first.ground[i] - second.ground[i]),
                              std::abs(first.surface(i) - second.surface(i)));
    border.steps[i] = static_cast<std::uint16_t>(step);
    if (step <= tallest) continue;
    tallest = step;
    border.top = std::max(first.surface(i), second.surface(i));
    border.submerged = first.water[i] != kNoHeight && second.water[i] != kNoHeight;
  }
  return border;
}
}  // namespace

Evidence Border::evidence() const {
  // Biomes come in cells of 4x4 that line up with chunks, so one natural border in 300 changes all along.
  const int biome = biomeChanges == kRimLength ? 4 : biomeChanges >= 12 ? 2 : biomeChanges == 0 ? -1 : 0;
  return relief + kOneNat * (biome + (versionChanges ? 8 : 0));
}

std::array<ChunkPos, 2> Border::corners() const { return {beside(at, facing), ChunkPos{at.x + 1, at.z + 1}}; }

void BorderCollector::add(const ChunkFacts& facts, const Rims& rims, bool builtOn) {
  constexpr Height kBetaSea = 63;
  const bool betaSea = std::ranges::count(rims[0].water, kBetaSea) == kRimLength;
  graph_.chunks.push_back({facts, builtOn, betaSea});
  for (const Facing facing : kFacings) {
    const Rim& rim = rimOf(rims, facing);
    const ChunkPos other = beside(facts.at, facing);
    const auto met = waiting_.find({other, opposite(facing)});
    if (met == waiting_.end()) {
      waiting_.emplace(std::pair(facts.at, facing), rim);
      continue;
    }
    graph_.borders.push_back(facts.at < other ? measureBorder(facts.at, facing, rim, met->second)
                                              : measureBorder(other, opposite(facing), met->second, rim));
    waiting_.erase(met);
  }
}

ChunkGraph BorderCollector::finish() && {
  std::vector<ChunkNote>& chunks = graph_.chunks;
  const auto positionOf = [](const ChunkNote& chunk) { return chunk.facts.at; };
  const auto placeOf = [&](ChunkPos at) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(chunks, at, {}, positionOf) - chunks.begin());
  };
  std::ranges::sort(chunks, {}, positionOf);
  std::ranges::sort(graph_.borders, {},
                    [](const Border& border) { return std::pair(border.at, border.facing); });
  for (Border& border : graph_.borders) {
    border.chunks = {placeOf(border.at), placeOf(beside(border.at, border.facing))};
    border.versionChanges =
        chunks[border.chunks[0]].facts.dataVersion != chunks[border.chunks[1]].facts.dataVersion;
  }
  return std::move(graph_);
}
}  // namespace seam
