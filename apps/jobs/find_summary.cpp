#include "apps/jobs/find_summary.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "apps/jobs/arguments.h"
#include "apps/jobs/console.h"
#include "libsurvey/box_text.h"
#include "preview/draw/text.h"

namespace seam {
namespace {
constexpr std::array<std::string_view, 4> kSideReasons{"older", "more lived-in and built-on", "Beta",
                                                       "inner"};

std::string pathWord(const std::string& path) {
  return shellWord(path.starts_with('-') ? "./" + path : path);
}

std::string worldWords(const FindOptions& options) {
  std::string words = pathWord(options.world);
  if (!options.dimension.empty()) words += " --dimension " + shellWord(options.dimension);
  for (const std::string& file : options.plan.configFiles) words += " -c " + pathWord(file);
  for (const std::string& setting : options.plan.settings) words += " --set " + shellWord(setting);
  if (!options.plan.style.empty()) words += " --style " + shellWord(options.plan.style);
  if (!options.plan.seed.empty()) words += " --seed " + shellWord(options.plan.seed);
  return words;
}

/// The job is named after the worst wall.
std::string mendingCommand(const FoundWalls& found, const std::string& selection) {
  const BlockPos worst = found.walls.front().visit;
  const std::string stem = fmt::format("walls_{}_{}", worst.x, worst.z);
  std::string name = stem;
  for (int number = 2; std::ranges::contains(found.history, name, &JobEntry::name); ++number)
    name = fmt::format("{}_{}", stem, number);
  return fmt::format("seam fold {} --keep {} --wear{} --name {}", worldWords(found.options),
                     pathWord(selection),
                     found.side.area.empty() ? "" : " --area " + boxText(found.side.area), name);
}

std::string teleportTo(const FoundWalls& found, const Wall& wall) {
  const std::string in =
      found.dimension == "minecraft:overworld" ? "" : "execute in " + found.dimension + " run ";
  return fmt::format("/{}tp @s {} {} {}", in, wall.visit.x, wall.visit.y, wall.visit.z);
}

void listWalls(const FoundWalls& found) {
  constexpr std::size_t kMostListed = 20;
  printResult(fmt::format("{:>4} {:>7} {:>7}  {:<34}{}", "", "height", "length", "along", "to see it"));
  for (std::size_t i = 0; i < std::min(found.walls.size(), kMostListed); ++i) {
    const Wall& wall = found.walls[i];
    const std::string along = wall.facing == Facing::East
                                  ? fmt::format("x {}, z {} to {}", wall.from.x, wall.from.z, wall.to.z)
                                  : fmt::format("z {}, x {} to {}", wall.from.z, wall.from.x, wall.to.x);
    printResult(fmt::format("{:>4} {:>7} {:>7}  {:<33} {}{}", i + 1, wall.height, wall.length(), along,
                            teleportTo(found, wall), wall.submerged ? "  (under water)" : ""));
  }
  if (found.walls.size() > kMostListed)
    printResult(fmt::format("     and {} more; --json lists them all", found.walls.size() - kMostListed));
}

void explainMending(const FoundWalls& found) {
  const std::string& selection = found.options.selection;
  printSummary(fmt::format("The side to keep is the {} one: {}.",
                           kSideReasons[static_cast<std::size_t>(found.side.reason)],
                           counted(found.side.chunks.size(), "chunk")));
  printSummary("To mend the walls (add --dry-run -o plan.png to look first):");
  if (selection.empty())
    printSummary(fmt::format("  seam find {} --selection keep.csv", worldWords(found.options)));
  printSummary("  " + mendingCommand(found, selection.empty() ? "keep.csv" : selection));
  if (found.side.wallsLeft > 0) {
    printSummary(fmt::format("That leaves {} between other lands: look for walls again afterwards.",
                             counted(found.side.wallsLeft, "wall")));
  }
}
}  // namespace

void summarise(const FoundWalls& found) {
  if (found.walls.empty()) {
    printResult(fmt::format("no walls in {}", counted(found.chunks, "chunk")));
  } else {
    std::int64_t length = 0;
    for (const Wall& wall : found.walls) length += wall.length();
    printResult(fmt::format("{} in {}, {} long in all", counted(found.walls.size(), "wall"),
                            counted(found.chunks, "chunk"), counted(length, "block")));
    listWalls(found);
    explainMending(found);
  }
  for (const std::string& file : {found.options.picture, found.options.selection}) {
    if (!file.empty()) printSummary("wrote " + file);
  }
}

std::string wallsJson(const FoundWalls& found) {
  using Json = nlohmann::ordered_json;
  Json result{{"chunks", found.chunks}, {"walls", Json::array()}};
  for (const Wall& wall : found.walls) {
    result["walls"].push_back({{"from", {wall.from.x, wall.from.z}},
                               {"to", {wall.to.x, wall.to.z}},
                               {"length", wall.length()},
                               {"height", wall.height},
                               {"face", wall.face},
                               {"teleport", {wall.visit.x, wall.visit.y, wall.visit.z}},
                               {"underWater", wall.submerged},
                               {"versionChanges", wall.versionChanges},
                               {"biomeChanges", wall.biomeChanges}});
  }
  result["keptChunks"] = found.side.chunks.size();
  if (!found.walls.empty() && !found.options.selection.empty())
    result["command"] = mendingCommand(found, found.options.selection);
  return result.dump(-1, ' ', false, Json::error_handler_t::replace);
}
}  // namespace seam
