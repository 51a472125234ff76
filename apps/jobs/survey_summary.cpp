#include "apps/jobs/survey_summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "apps/jobs/console.h"
#include "libplanner/seam/planner.h"
#include "preview/draw/text.h"

namespace seam {
namespace {

std::string_view shortName(std::string_view name) {
  return name.starts_with("minecraft:") ? withoutNamespace(name) : name;
}

void printKinds(const Land& land, Feature::Fate fate, std::string_view label) {
  std::size_t builds = 0;
  std::map<std::string_view, std::size_t> pieces;
  for (const Feature& feature : land.features) {
    if (feature.fate == fate)
      ++(feature.origin == Feature::Origin::Player ? builds : pieces[shortName(feature.name)]);
  }
  std::vector<std::string> kinds;
  if (builds > 0) {
    kinds.push_back(fate == Feature::Fate::Kept
                        ? counted(builds, "build") + " by players"
                        : fmt::format("players' rooms and tunnels ({})", counted(builds, "piece")));
  }
  for (const auto& [name, count] : pieces)
    kinds.push_back(fmt::format("{} ({})", name, counted(count, "piece")));
  if (!kinds.empty()) printSummary(fmt::format("  {}: {}", label, fmt::join(kinds, ", ")));
}

/// Caves hold many more, which only a plan that cuts down to them lists.
void printCleared(const Land& land) {
  const auto atSurface = [&](const Feature& thing) {
    if (thing.fate != Feature::Fate::Cleared) return false;
    bool shallow = false;
    forEachColumn(thing.box.footprint().clippedTo(land.bounds),
                  [&](Column c) { shallow = shallow || thing.box.max.y >= land.ground[c] - kWorkedDepth; });
    return shallow;
  };
  const auto count = std::ranges::count_if(land.features, atSurface);
  if (count == 0) return;
  printSummary(fmt::format("  cleared if the seam reshapes their ground: {}",
                           counted(static_cast<std::size_t>(count), "little thing")));
  for (const Feature& thing : land.features) {
    if (!atSurface(thing)) continue;
    const BlockPos at = thing.box.min;
    printSummary(fmt::format("    {} at {},{},{} ({})", shortName(thing.name), at.x, at.y, at.z,
                             counted(static_cast<std::size_t>(thing.blocks), "block")));
  }
}

void printLand(const Land& land) {
  const auto columns = [&](Keep keep) {
    std::uint32_t count = 0;  // narrow, so that the loop runs in wide vectors
    for (const Keep value : land.keep.values()) count += value == keep;
    return count;
  };
  const Box& b = land.bounds;
  printSummary(fmt::format("{}x{} blocks, from {},{} to {},{}: {}, sea at y {}", b.width(), b.depth(), b.x0,
                           b.z0, b.x1, b.z1, counted(land.chunks.size(), "chunk"), land.seaSurface));
  printSummary(fmt::format("  columns: {} base, {} protected, {} free", columns(Keep::Base),
                           columns(Keep::Protected), columns(Keep::Free)));
  printKinds(land, Feature::Fate::Kept, "kept");
  printKinds(land, Feature::Fate::Buried, "buried, and protected if a cut comes near");
  printCleared(land);
}
}  // namespace

void summarise(const WorldSurvey& result) {
  std::ranges::for_each(result.survey.lands, printLand);
  if (result.unfinishedChunks > 0) {
    printSummary(
        fmt::format("{} not fully generated, left alone", counted(result.unfinishedChunks, "chunk")));
  }
  if (!result.damagedChunks.empty()) {
    printSummary(
        fmt::format("{}, treated as protected", counted(result.damagedChunks.size(), "damaged chunk")));
  }
}
}  // namespace seam
