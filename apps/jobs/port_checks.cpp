#include "apps/jobs/port_checks.h"

#include <fmt/core.h>

#include "apps/jobs/arguments.h"
#include "libplanner/port/outline.h"
#include "libsurvey/box_text.h"
#include "libsurvey/error.h"
#include "preview/draw/text.h"

namespace seam {
namespace {
std::string namedAt(std::string_view name, BlockPos at) {
  return fmt::format("{} at {} {} {}", withoutNamespace(name), at.x, at.y, at.z);
}

std::string firstPlaces(const std::vector<std::string>& places) {
  constexpr std::size_t kMostNamed = 5;
  std::string text;
  for (std::size_t i = 0; i < std::min(places.size(), kMostNamed); ++i)
    text += (i > 0 ? "; " : "") + places[i];
  return places.size() > kMostNamed ? fmt::format("{}; and {} more", text, places.size() - kMostNamed) : text;
}
}  // namespace

void refuseSameWorld(const World& old, const World& fresh) {
  const auto regionsOf = [](const World& world) {
    return std::filesystem::path(world.chunks->fileOf({})).parent_path();
  };
  std::error_code ignored;
  if (std::filesystem::equivalent(regionsOf(old), regionsOf(fresh), ignored)) {
    throw InputError({fresh.path.string()}, "it is both the old world and the new one",
                     "to mend walls inside one world, use seam find and seam fold");
  }
}

void refuseOlderWorld(const World& fresh, const PortSurvey& survey, const ChunkSet& ported) {
  const int version = fresh.dataVersion.value_or(survey.newestInNew);
  for (const ChunkFacts& chunk : survey.oldChunks) {
    if (chunk.dataVersion <= version || !ported.contains(chunk.at)) continue;
    throw InputError(
        {fresh.path.string()},
        fmt::format("it is older than the base, and its game cannot read newer chunks: {} DataVersion {}, "
                    "and chunk {},{} of the old world has {}",
                    fresh.dataVersion ? "it has" : "with no level.dat, its chunks there have", version,
                    chunk.at.x, chunk.at.z, chunk.dataVersion),
        "open it once in the old world's release or a later one; the order is seam port OLD NEW");
  }
}

void refuseToLoseConflicts(const World& fresh, std::span<const Conflict> conflicts, const ChunkSet& ported) {
  std::vector<std::string> places;
  for (const auto& [kind, at, name] : conflicts) {
    // What is outdated is gone already, and no player's work.
    if (kind != Conflict::Kind::Outdated && ported.contains(ChunkPos::of(at.column())))
      places.push_back(namedAt(name, at));
  }
  if (places.empty()) return;
  throw InputError({fresh.path.string()},
                   fmt::format("porting again would overwrite {} that players have made since: {}",
                               counted(places.size(), "change"), firstPlaces(places)),
                   "keep the port as it is; or, to give those changes up, run seam undo and then port again");
}

void refuseToLoseBelongings(const World& fresh, const PortSurvey& survey) {
  std::vector<std::string> places;
  for (const auto& [name, at, chunk] : survey.belongings) {
    if (survey.site.base.contains(chunk)) places.push_back(namedAt(name, at));
  }
  if (places.empty()) return;
  throw InputError(
      {fresh.path.string()},
      fmt::format("the base would destroy players' animals or belongings there: {}", firstPlaces(places)),
      "leave those chunks out of the base, or move them away in the game first");
}

void refuseToBuryBuilds(const World& fresh, const PortSite& site) {
  std::vector<std::string> places;
  for (const Landmark& landmark : site.fresh.landmarks) {
    const auto inBase = [&](ChunkPos at) { return site.base.contains(at); };
    if (landmark.origin != Feature::Origin::Player || std::ranges::none_of(landmark.chunks, inBase)) continue;
    places.push_back(fmt::format("{} at {}{}", withoutNamespace(landmark.name), boxText(landmark.box),
                                 landmark.surface.empty() ? ", underground" : ""));
  }
  if (places.empty()) return;
  throw InputError({fresh.path.string()},
                   fmt::format("the base would overwrite {} there: {}", counted(places.size(), "build"),
                               firstPlaces(places)),
                   "leave those chunks out of the base, or take the builds down first");
}

void refuseToReplaceBases(const World& fresh, const EarlierJobs& earlier, const ChunkSet& base) {
  for (const auto& [boxes, title, release] : earlier.bases) {
    Box shared;
    for (const Box& box : boxes) {
      for (const Box& part : partsIn(base, box)) shared = shared.joined(part);
    }
    if (shared.empty()) continue;
    throw InputError({fresh.path.string()},
                     fmt::format("the base would overwrite that of {}, within {}", title, boxText(shared)),
                     fmt::format("leave those chunks out of the base, or add {}", release));
  }
}

void refuseUngeneratedEdge(const World& fresh, const PortSite& site, const ChunkSet& ported, int band) {
  const ChunkSet missing = missingAround(site, ported);
  if (missing.empty()) return;
  Box box;
  for (const ChunkPos at : missing) box = box.joined(at.box().grown(band));
  throw InputError(
      {fresh.path.string()},
      fmt::format("the land along the edge is not generated yet: {}, the first at {},{}",
                  counted(missing.size(), "chunk"), missing.begin()->origin().x, missing.begin()->origin().z),
      fmt::format("generate the box {} in the game and port again, or add --no-fold", boxText(box)));
}
}  // namespace seam
