#include "libworld/survey/world_survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libsurvey/error.h"
#include "libsurvey/sea_level.h"
#include "libworld/survey/kept_land.h"
#include "libworld/survey/protection.h"

namespace seam {
namespace {
/// Calls visit(Slot, index in the chunk, count) for each row of a chunk that lies in the land's bounds.
template <class Visit>
void forEachRow(const Land& land, ChunkPos at, Visit visit) {
  const Box part = at.box().clippedTo(land.bounds);
  for (int z = part.z0; z <= part.z1; ++z) {
    visit(land.layout().slot({part.x0, z}), withinChunk({part.x0, z}), static_cast<Slot>(part.width()));
  }
}

void storeColumns(Land& land, ChunkPos at, const ChunkColumns& columns) {
  forEachRow(land, at, [&](Slot slot, std::size_t first, Slot count) {
    std::copy_n(&columns.ground[first], count, &land.ground[slot]);
    std::copy_n(&columns.water[first], count, &land.water[slot]);
    std::copy_n(&columns.marks[first], count, &land.marks[slot]);
    std::copy_n(&columns.top[first], count, &land.top[slot]);
    std::copy_n(&columns.biome[first], count, &land.biome[slot]);
    std::copy_n(&columns.canopy[first], count, &land.canopy[slot]);
    std::transform(&columns.ground[first], &columns.ground[first] + count, &land.keep[slot],
                   [](Height y) { return y == kNoHeight ? Keep::NotGenerated : Keep::Free; });
  });
}

/// Numbers the names that a layer uses in sorted order, so that the threads' timing leaves no trace.
std::vector<std::string> renumber(Grid<std::uint16_t>& layer, const NameTable& table) {
  std::vector<std::uint16_t> numbers(table.size());
  for (const std::uint16_t number : layer.values()) numbers[number] = 1;
  std::map<std::string_view, std::size_t> used;
  for (std::size_t old = 0; old < numbers.size(); ++old) {
    if (old == 0 || numbers[old] != 0) used[table.name(static_cast<std::uint16_t>(old))] = old;
  }
  std::vector<std::string> names;
  for (const auto& [name, old] : used) {
    numbers[old] = static_cast<std::uint16_t>(names.size());
    names.emplace_back(name);
  }
  for (std::uint16_t& number : layer.values()) number = numbers[number];
  return names;
}

bool hasRoof(const Land& land) {
  constexpr int kLowestRoof = 64;
  const auto bedrock = std::ranges::find(land.blockNames, "minecraft:bedrock") - land.blockNames.begin();
  if (bedrock == std::ssize(land.blockNames)) return false;
  std::int64_t balance = 0;
  for (Slot slot = 0; land.layout().has(slot); ++slot) {
    if (land.ground[slot] != kNoHeight)
      balance += land.top[slot] == bedrock && land.ground[slot] > kLowestRoof ? 1 : -1;
  }
  return balance > 0;
}

void keepAround(const Build& build, int depth, KeptLand& kept) {
  std::map<ChunkPos, Box> byChunk;
  for (const BuildCell* cell : build.cells) {
    if (cell->depth > depth) continue;
    BoxAround blocks;
    blocks.add(*cell);
    kept.built.push_back(blocks.box.footprint());
    Box& part = byChunk[ChunkPos::of(cell->origin.column())];
    part = part.joined(kept.built.back());
  }
  for (const auto& [chunk, part] : byChunk) kept.margin.push_back(part.grown(kWearableWidth));
}

class Surveyor {
 public:
  Surveyor(const World& world, const SurveyRequest& request, const Workers& workers)
      : request_(request), workers_(workers), catalog_{world, request.classifier}, kept_{request.named} {}

  WorldSurvey run() && {
    oldStarts_ = readOldStructureStarts(catalog_.world.dataFolder, result_.warnings);
    if (request_.keepBuilt) keepBuilds();
    for (const GridPlan& grid : planGrids(kept_, request_.band, request_.area)) {
      if (request_.area.empty() || request_.area.overlaps(grid.bounds)) addLand(grid);
    }
    if (result_.survey.lands.empty()) refuseWithoutBase();
    if (newestVersion_ > kNewestKnownVersion) {
      result_.warnings.push_back(fmt::format(
          "some chunks have DataVersion {}, and the newest known is {}: look the picture over with care",
          newestVersion_, kNewestKnownVersion));
    }
    return std::move(result_);
  }

 private:
  Findings scan(std::span<const ChunkPos> chunks, const ColumnSink& sink, const std::string& what) {
    const Progress progress = request_.showProgress ? request_.showProgress(what) : Progress();
    Findings findings = scanChunks(catalog_, chunks, sink, workers_, progress);
    Box extent;
    for (const ChunkPos at : chunks) extent = extent.joined(at.box());
    const auto inExtent = [&](const BlockBox& piece) { return piece.footprint().overlaps(extent); };
    for (const StructureStart& start : oldStarts_) {
      if (std::ranges::any_of(start.pieces, inExtent)) findings.starts.push_back(start);
    }
    for (const DamagedChunk& chunk : findings.damaged) {
      if (damaged_.insert(chunk.at).second) result_.damagedChunks.push_back(chunk.message);
    }
    return findings;
  }

  void keepBuilds() {
    const Box reach =
        request_.area.empty() ? kWholeWorld : request_.area.grown(request_.band + kWearableWidth);
    Findings findings =
        scan(catalog_.world.chunks->list(reach), [](ChunkPos, const ChunkColumns&) {}, "looking for builds");
    (void)claimStructures(findings);
    const std::vector<Build> builds = gatherBuilds(findings, catalog_.blocks, request_.livedInTicks);
    // A deep mine is not where a seam belongs, unless players have built nothing else.
    for (const int depth : {kSurfaceDepth, INT32_MAX}) {
      for (const Build& build : builds) {
        const bool counts = !build.little && (depth == kSurfaceDepth || build.distinctive);
        if (build.origin == Feature::Origin::Player && counts) keepAround(build, depth, kept_);
      }
      if (!kept_.built.empty() || !kept_.named.empty()) break;
    }
    if (kept_.built.empty()) result_.warnings.emplace_back("--keep-built found no builds by players");
  }

  void addLand(const GridPlan& grid) {
    Land land(grid.bounds, grid.layout);
    land.area = request_.area;
    land.band = request_.band;
    Findings findings = scan(
        grid.chunks, [&](ChunkPos at, const ChunkColumns& columns) { storeColumns(land, at, columns); },
        "reading chunks");
    land.blockNames = renumber(land.top, catalog_.blocks);
    land.biomeNames = renumber(land.biome, catalog_.biomes);
    if (hasRoof(land)) {
      throw InputError({catalog_.world.path.string()},
                       "this dimension has a roof of bedrock, so it has no surface to mend",
                       "choose a dimension under open sky");
    }
    markBase(land, kept_, request_.wear);
    if (std::ranges::find(land.keep.values(), Keep::Base) == land.keep.values().end()) {
      const Box& b = land.bounds;
      result_.warnings.push_back(fmt::format(
          "the kept land within {},{},{},{} is not generated, and is left out", b.x0, b.z0, b.x1, b.z1));
      return;
    }
    record(findings, land);
    for (const Structure& structure : claimStructures(findings))
      protectStructure(land, structure, findings, request_.livedInTicks);
    for (const Build& build : gatherBuilds(findings, catalog_.blocks, request_.livedInTicks))
      protectBuild(land, build);
    land.seaSurface = findSeaSurface(land);
    result_.survey.lands.push_back(std::move(land));
  }

  void record(const Findings& findings, Land& land) {
    result_.unfinishedChunks += findings.unfinished;
    for (const ChunkFindings& chunk : findings.chunks) {
      land.chunks.push_back(chunk.facts);
      newestVersion_ = std::max(newestVersion_, chunk.facts.dataVersion);
    }
    for (const DamagedChunk& chunk : findings.damaged) {
      forEachColumn(chunk.at.box().clippedTo(land.bounds),
                    [&](Column c) { land.marks[c].set(Mark::Damaged); });
    }
  }

  [[noreturn]] void refuseWithoutBase() const {
    const Place place{catalog_.world.path.string()};
    if (!result_.damagedChunks.empty()) {
      throw InputError(place,
                       fmt::format("none of the kept land can be read: {}", result_.damagedChunks.front()),
                       "restore the region files from a backup");
    }
    if (kept_.named.empty() && kept_.built.empty() && request_.keepBuilt) {
      throw InputError(place, fmt::format("it has no builds by players of {} blocks or more", kLeastBuild),
                       "name the base with --keep-box or --keep");
    }
    Box stored;
    for (const ChunkPos at : catalog_.world.chunks->list(kWholeWorld)) stored = stored.joined(at.box());
    throw InputError(place,
                     fmt::format("none of the kept land{} is fully generated",
                                 request_.area.empty() ? "" : " near --area"),
                     stored.empty()
                         ? "its region files hold no chunks"
                         : fmt::format("coordinates are in blocks, and its chunks lie within {},{},{},{}",
                                       stored.x0, stored.z0, stored.x1, stored.z1));
  }

  const SurveyRequest& request_;
  const Workers& workers_;
  Catalog catalog_;
  KeptLand kept_;
  std::vector<StructureStart> oldStarts_;
  std::set<ChunkPos> damaged_;
  int newestVersion_ = 0;
  WorldSurvey result_;
};
}  // namespace

WorldSurvey surveyWorld(const World& world, const SurveyRequest& request, const Workers& workers) {
  return Surveyor(world, request, workers).run();
}
}  // namespace seam
