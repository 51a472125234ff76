#include "preview/figures.h"

#include <fmt/core.h>

#include <vector>

namespace seam {
namespace {
void measureEarthworks(Grid<Height>::ConstTile before, Grid<Height>::ConstTile after, Figures& figures) {
  int cut = 0;
  int fill = 0;
  Height least = 0;
  Height most = 0;
  for (std::size_t i = 0; i < kTileArea; ++i) {
    const auto change = static_cast<Height>(after[i] - before[i]);
    cut -= std::min<Height>(change, 0);
    fill += std::max<Height>(change, 0);
    least = std::min(least, change);
    most = std::max(most, change);
  }
  figures.cut = cut;
  figures.fill = fill;
  figures.deepestCut = -least;
  figures.highestFill = most;
}

/// A tile's count fits 16 bits, which makes the loop twice as wide.
template <class T, class Test>
std::uint16_t countIn(std::span<const T, kTileArea> tile, Test test) {
  std::uint16_t count = 0;
  for (const T value : tile) count = static_cast<std::uint16_t>(count + test(value));
  return count;
}

void measureLevels(Grid<Zone>::ConstTile zone, Grid<Height>::ConstTile water, Figures& figures) {
  Height level = kNoHeight;
  std::int64_t* area = nullptr;
  for (std::size_t i = 0; i < kTileArea; ++i) {
    if (!holdsWater(zone[i]) || water[i] == kNoHeight) continue;
    if (!area || water[i] != level) area = &figures.levels[level = water[i]];
    ++*area;
    ++figures.water;
  }
}

Figures measureTile(const Land& land, const Plan& plan, TilePos at) {
  Figures figures;
  measureEarthworks(land.ground.tileAt(at), plan.ground.tileAt(at), figures);
  for (std::size_t code = 1; code < figures.zones.size(); ++code) {
    figures.zones[code] =
        countIn(plan.zone.tileAt(at), [code](Zone zone) { return zone == static_cast<Zone>(code); });
  }
  figures.belt = countIn(plan.traits.tileAt(at), [](Traits traits) { return traits.has(Trait::Belt); });
  figures.biome = countIn(plan.traits.tileAt(at), [](Traits traits) { return traits.has(Trait::Biome); });
  if (countIn(plan.zone.tileAt(at), [](Zone zone) { return holdsWater(zone); }) > 0) {
    measureLevels(plan.zone.tileAt(at), plan.water.tileAt(at), figures);
  }
  return figures;
}
}  // namespace

Figures& Figures::operator+=(const Figures& other) {
  cut += other.cut;
  fill += other.fill;
  deepestCut = std::max(deepestCut, other.deepestCut);
  highestFill = std::max(highestFill, other.highestFill);
  for (std::size_t code = 0; code < zones.size(); ++code) zones[code] += other.zones[code];
  for (const auto& [level, area] : other.levels) levels[level] += area;
  water += other.water;
  belt += other.belt;
  biome += other.biome;
  falls += other.falls;
  trees += other.trees;
  for (std::size_t code = 0; code < ruins.size(); ++code) ruins[code] += other.ruins[code];
  for (const auto& [reason, count] : other.rejections) rejections[reason] += count;
  return *this;
}

std::string Figures::levelRange() const {
  const int low = levels.begin()->first;
  const int high = levels.rbegin()->first;
  return low == high ? std::to_string(low) : fmt::format("{} to {}", low, high);
}

Figures measure(const Land& land, const Plan& plan, const Ruins& ruins, const Workers& workers) {
  std::vector<Figures> parts(plan.layout().size());
  workers.parallelFor(parts.size(),
                      [&](std::size_t i) { parts[i] = measureTile(land, plan, plan.layout().tiles()[i]); });
  Figures figures{.falls = std::ssize(plan.falls), .trees = std::ssize(plan.trees)};
  for (const Figures& part : parts) figures += part;
  for (const Ruin& ruin : ruins.placed) ++figures.ruins[static_cast<std::size_t>(ruin.family)];
  for (const RejectedRuin& tried : ruins.rejected) ++figures.rejections[tried.reason];
  return figures;
}
}  // namespace seam
