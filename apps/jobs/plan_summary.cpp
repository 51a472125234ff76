#include "apps/jobs/plan_summary.h"

#include <fmt/format.h>

#include <cstring>

#include "apps/jobs/console.h"
#include "libplanner/config/knobs.h"
#include "libsurvey/box_text.h"
#include "preview/draw/text.h"

namespace seam {
namespace {

void printFigures(const Scene& scene) {
  const Figures& figures = scene.figures;
  const Box& bounds = scene.lands.front().land.bounds;
  printSummary(fmt::format(
      "{} seam, seed {}, on {}", kStyleNames[static_cast<std::size_t>(scene.config.style)], scene.config.seed,
      scene.lands.size() > 1 ? counted(std::ssize(scene.lands), "grid")
                             : fmt::format("{}x{} columns", bounds.width(), bounds.depth())));
  printSummary(
      fmt::format("  ground  {} cut, {} filled", counted(figures.cut, "block"), withCommas(figures.fill)));
  if (figures.water > 0) {
    printSummary(fmt::format("  water   {} at y {}, {}", counted(figures.water, "column"),
                             figures.levelRange(), counted(figures.falls, "fall")));
  }
  printSummary(fmt::format("  adds    {}, {}", counted(figures.trees, "tree"),
                           counted(figures.ruins[0] + figures.ruins[1], "ruin")));
}

void printHeldWalls(const Scene& scene) {
  for (const PlannedLand& planned : scene.lands) {
    const std::vector<Column>& held = planned.plan.heldWalls;
    if (held.empty()) continue;
    printSummary(fmt::format(
        "  leaves  a tall step along {} of edge, from {},{}, where protected ground touches the base",
        counted(held.size(), "block"), held.front().x, held.front().z));
  }
}

void printCleared(const Scene& scene) {
  constexpr std::size_t kMostListed = 12;
  std::vector<const Feature*> cleared;
  for (const PlannedLand& planned : scene.lands) {
    for (const std::size_t index : planned.plan.cleared) cleared.push_back(&planned.land.features[index]);
  }
  if (cleared.empty()) return;
  printSummary(fmt::format("  clears  {}:", counted(std::ssize(cleared), "little thing")));
  for (const Feature* feature : std::span(cleared).first(std::min(cleared.size(), kMostListed))) {
    const BlockPos at = feature->box.min;
    // The name comes from the survey, and must not be able to steer the terminal.
    std::string name = feature->name;
    std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
    printSummary(fmt::format("          {} at {},{},{} ({})", name, at.x, at.y, at.z,
                             counted(feature->blocks, "block")));
  }
  if (cleared.size() > kMostListed) {
    printSummary(
        fmt::format("          and {} more, which --report FILE.json lists", cleared.size() - kMostListed));
  }
}

/// The box round a land's base.
Box baseBox(const Land& land) {
  Box box;
  for (std::size_t tile = 0; tile < land.layout().size(); ++tile) {
    if (std::memchr(land.keep.tile(tile).data(), static_cast<int>(Keep::Base), kTileArea) == nullptr)
      continue;
    forEachColumn(land.layout().tiles()[tile].box(), [&](Column c) {
      if (land.keep.tile(tile)[TileLayout::withinTile(c)] == Keep::Base) box = box.joined(c);
    });
  }
  return box;
}

void warnOfShortfall(const Scene& scene) {
  int shortfall = 0;
  for (const PlannedLand& planned : scene.lands) shortfall = std::max(shortfall, planned.plan.bandShortfall);
  if (shortfall == 0) return;
  std::string keep;
  for (const PlannedLand& planned : scene.lands) {
    const Box box = baseBox(planned.land);
    if (!box.empty()) keep += fmt::format(" --keep-box {}", boxText(box));
  }
  if (const Box& area = scene.lands.front().land.area; !area.empty()) {
    keep += fmt::format(" --area {}", boxText(area));
  }
  logWarning(
      fmt::format("the survey is {} narrower than the band, so the seam tapers at its edge\n"
                  "      for a wider one, with your own keep options if they differ: seam survey WORLD{} "
                  "--set bandWidth={} -o FILE",
                  counted(shortfall, "block"), keep, scene.config.bandWidth));
}
}  // namespace

void summarise(const Scene& scene) {
  warnOfShortfall(scene);
  if (std::ranges::all_of(scene.figures.zones, [](std::int64_t area) { return area == 0; })) {
    logWarning("the plan changes nothing: the survey has no free land beside a base");
  }
  printFigures(scene);
  printHeldWalls(scene);
  printCleared(scene);
}
}  // namespace seam
