#include "apps/jobs/port_checks.h"

#include <fmt/core.h>

#include "apps/jobs/arguments.h"
#include "libplanner/port/outline.h"
#include "libsurvey/error.h"
#include "preview/draw/text.h"

namespace seam {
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

void refuseToBuryBuilds(const World& fresh, const PortSite& site) {
  constexpr std::size_t kMostNamed = 5;
  std::string places;
  std::size_t count = 0;
  for (const Landmark& landmark : site.fresh.landmarks) {
    const auto inBase = [&](ChunkPos at) { return site.base.contains(at); };
    if (landmark.origin != Feature::Origin::Player || std::ranges::none_of(landmark.chunks, inBase)) continue;
    if (++count > kMostNamed) continue;
    places += fmt::format("{}{} at {}{}", count > 1 ? "; " : "", withoutNamespace(landmark.name),
                          boxText(landmark.box), landmark.surface.empty() ? ", underground" : "");
  }
  if (count == 0) return;
  throw InputError({fresh.path.string()},
                   fmt::format("the base would overwrite {} there: {}{}", counted(count, "build"), places,
                               count > kMostNamed ? "; and more" : ""),
                   "leave those chunks out of the base, or take the builds down first");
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
