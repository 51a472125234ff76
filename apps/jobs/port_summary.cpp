#include "apps/jobs/port_summary.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "apps/jobs/arguments.h"
#include "apps/jobs/console.h"
#include "libsurvey/block_class.h"
#include "libsurvey/box_text.h"
#include "preview/draw/text.h"

namespace seam {
namespace {
constexpr std::size_t kMostNamed = 5;

std::string nameAndPlace(const Landmark& landmark) {
  return fmt::format("{}{} at {}", landmark.origin == Feature::Origin::Player ? "build of " : "",
                     withoutNamespace(landmark.name), boxText(landmark.box));
}

/// With this port or, as far as can be told, an earlier one.
bool hasCome(const Ported& ported, ChunkPos at) {
  const auto holds = [&](const Landmark& landmark) {
    return landmark.origin == Feature::Origin::Player && landmark.chunks.contains(at);
  };
  return ported.chunks.contains(at) ||
         (ported.site.spared.contains(at) && std::ranges::any_of(ported.site.fresh.landmarks, holds));
}

std::string storesLeft(const Ported& ported) {
  std::string places;
  std::size_t count = 0;
  for (const BlockPos at : ported.site.old.stores) {
    if (!hasCome(ported, ChunkPos::of(at.column())) && ++count <= kMostNamed)
      places += fmt::format("{}{} {} {}", count > 1 ? "; " : "", at.x, at.y, at.z);
  }
  return count == 0 ? ""
                    : fmt::format("{}, {}at {}", counted(count, "filled container"),
                                  count > kMostNamed ? "the first " : "", places);
}

/// The new world's structures and little things in the ported chunks.
std::vector<std::string> replaced(const Ported& ported) {
  std::vector<std::string> things;
  for (const auto* landmarks : {&ported.site.fresh.landmarks, &ported.site.fresh.trifles}) {
    for (const Landmark& landmark : *landmarks) {
      if (std::ranges::any_of(landmark.chunks, [&](ChunkPos at) { return ported.chunks.contains(at); }))
        things.push_back("the " + nameAndPlace(landmark));
    }
  }
  return things;
}

std::vector<std::string> leftBehind(const Ported& ported) {
  std::vector<std::string> things{"the pictures on filled maps",
                                  "players' inventories, ender chests and positions", "other dimensions",
                                  "data packs, scoreboards and game rules"};
  std::size_t builds = 0;
  for (const Landmark& landmark : ported.site.old.landmarks) {
    const auto came = [&](ChunkPos at) { return hasCome(ported, at); };
    if (landmark.origin != Feature::Origin::Player || std::ranges::any_of(landmark.chunks, came)) continue;
    if (++builds <= kMostNamed) things.push_back("a " + nameAndPlace(landmark));
  }
  if (builds > kMostNamed) things.push_back(counted(builds - kMostNamed, "more build") + " nearby");
  if (const std::string stores = storesLeft(ported); !stores.empty()) things.push_back(stores);
  return things;
}

void warnOfCuts(const Ported& ported) {
  for (const PortLand* land : {&ported.site.old, &ported.site.fresh}) {
    for (const Landmark& landmark : land->landmarks) {
      if (!cutsThrough(ported.chunks, landmark)) continue;
      logWarning(fmt::format("the edge cuts through the {} world's {}",
                             land == &ported.site.old ? "old" : "new", nameAndPlace(landmark)));
    }
  }
}
}  // namespace

void summarise(const Ported& ported, const std::function<void(std::string_view)>& print) {
  warnOfCuts(ported);
  Box box;
  for (const ChunkPos at : ported.chunks) box = box.joined(at.box());
  const std::size_t base = ported.site.base.size();
  print(fmt::format("{} within {}: {} of base and {} of margin", counted(ported.chunks.size(), "chunk"),
                    boxText(box), base, ported.chunks.size() - base));
  if (const EdgeFigures& edge = ported.edge; edge.length > 0) {
    print(fmt::format("  edge    {} long; 75% of it steps {} or less (an even margin: {}), and at most {}",
                      counted(edge.length, "block"), edge.p75, ported.evenEdge.p75, edge.tallest));
  }
  if (const std::vector<std::string> things = replaced(ported); !things.empty()) {
    print("These go from the new world:");
    for (const std::string& thing : things) print("  " + thing);
  }
  print("These stay behind:");
  for (const std::string& thing : leftBehind(ported)) print("  " + thing);
}

std::string portJson(const Ported& ported) {
  using Json = nlohmann::ordered_json;
  Json chunks = Json::array();
  for (const ChunkPos at : ported.chunks) chunks.push_back({at.x, at.z});
  const Json result{{"chunks", chunks},
                    {"baseChunks", ported.site.base.size()},
                    {"edgeLength", ported.edge.length},
                    {"edgeStepMedian", ported.edge.median},
                    {"edgeStepP75", ported.edge.p75},
                    {"edgeStepMax", ported.edge.tallest},
                    {"replaced", replaced(ported)},
                    {"staysBehind", leftBehind(ported)}};
  return result.dump(-1, ' ', false, Json::error_handler_t::replace);
}
}  // namespace seam
