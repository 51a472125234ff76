#include "libworld/survey/world_survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "libsurvey/box_text.h"
#include "libsurvey/sea_level.h"
#include "libworld/survey/protection.h"
#include "libworld/survey/world_scanner.h"

namespace seam {
namespace {
/// Calls visit(Slot, index in the chunk, count) for each row of a chunk that lies in the land's bounds.
template <class Visit>
void forEachRow(const Land& land, ChunkPos at, Visit visit) {
  const Box part = at.box().clippedTo(land.bounds);
  for (int z = part.z0; z <= part.z1; ++z) {
    const auto row = [&](auto count) {
      visit(land.layout().slot({part.x0, z}), withinChunk({part.x0, z}), count);
    };
    // The usual length is a constant, so that its copies are no calls.
    part.width() == ChunkPos::kSide ? row(std::integral_constant<int, ChunkPos::kSide>()) : row(part.width());
  }
}

void storeColumns(Land& land, ChunkPos at, const ChunkColumns& columns) {
  forEachRow(land, at, [&](Slot slot, std::size_t first, auto count) {
    const auto copy = [&]<class T>(const ChunkLayer<T>& from, Grid<T>& to) {
      std::memcpy(&to[slot], &from[first], static_cast<std::size_t>(count) * sizeof(T));
    };
    copy(columns.ground, land.ground);
    copy(columns.water, land.water);
    copy(columns.marks, land.marks);
    copy(columns.top, land.top);
    copy(columns.biome, land.biome);
    copy(columns.canopy, land.canopy);
    std::transform(&columns.ground[first], &columns.ground[first] + count, &land.keep[slot],
                   [](Height y) { return y == kNoHeight ? Keep::NotGenerated : Keep::Free; });
  });
}

/// Numbers the names that a layer uses in sorted order, so that the threads' timing leaves no trace.
std::vector<std::string> renumber(Grid<std::uint16_t>& layer, const NameTable& table) {
  std::vector<std::uint16_t> numbers(table.size());
#pragma GCC unroll 8
  for (const std::uint16_t number : layer.values()) {
    if (numbers[number] == 0) [[unlikely]]
      numbers[number] = 1;
  }
  std::map<std::string_view, std::size_t> used;
  for (std::size_t old = 0; old < numbers.size(); ++old) {
    if (old == 0 || numbers[old] != 0) used[table.name(static_cast<std::uint16_t>(old))] = old;
  }
  std::vector<std::string> names;
  for (const auto& [name, old] : used) {
    numbers[old] = static_cast<std::uint16_t>(names.size());
    names.emplace_back(name);
  }
#pragma GCC unroll 8
  for (std::uint16_t& number : layer.values()) number = numbers[number];
  return names;
}

class Surveyor {
 public:
  Surveyor(const World& world, const SurveyRequest& request, const Workers& workers)
      : request_(request),
        scanner_(world, request, workers),
        kept_{request.named, request.built, request.ported} {}

  WorldSurvey run() && {
    const Box& area = request_.area;
    if (request_.keepBuilt)
      scanner_.keepBuilds(area.empty() ? kWholeWorld : area.grown(request_.band + kWearableWidth), kept_);
    std::vector<GridPlan> grids = planGrids(kept_, request_.band, area, Middles::Skip);
    std::erase_if(grids, [&](const GridPlan& grid) { return !area.empty() && !area.overlaps(grid.bounds); });
    if (scanner_.catalog().world.cache) scanner_.cacheOnly(chunksLikelyToChange());
    for (const GridPlan& grid : grids) addLand(grid);
    if (result_.survey.lands.empty()) scanner_.refuseWithoutBase(kept_);
    if (newestVersion_ > kNewestKnownVersion) {
      scanner_.notes.warnings.push_back(fmt::format(
          "some chunks have DataVersion {}, and the newest known is {}: look the picture over with care",
          newestVersion_, kNewestKnownVersion));
    }
    static_cast<ScanNotes&>(result_) = std::move(scanner_.notes);
    result_.kept = std::move(kept_);
    return std::move(result_);
  }

 private:
  /// The outer part of a band is mostly left as it is.
  [[nodiscard]] std::set<ChunkPos> chunksLikelyToChange() const {
    std::set<ChunkPos> chunks;
    for (const GridPlan& grid : planGrids(kept_, request_.band * 3 / 5, request_.area, Middles::Skip))
      chunks.insert_range(grid.chunks);
    return chunks;
  }

  void addLand(const GridPlan& grid) {
    Land land(grid.bounds, grid.layout);
    land.area = request_.area;
    land.band = request_.band;
    Findings findings = scanner_.scan(
        grid.chunks, [&](ChunkPos at, const ChunkColumns& columns) { storeColumns(land, at, columns); },
        "reading chunks");
    land.blockNames = renumber(land.top, scanner_.catalog().blocks);
    land.biomeNames = renumber(land.biome, scanner_.catalog().biomes);
    markBase(land, kept_, request_.wear);
    if (!std::ranges::contains(land.keep.values(), Keep::Base)) {
      const Box& b = land.bounds;
      scanner_.notes.warnings.push_back(
          fmt::format("the kept land within {} is not generated, and is left out", boxText(b)));
      return;
    }
    record(findings, land);
    for (const FoundStructure& structure : claimStructures(findings))
      protectStructure(land, structure, findings, request_.livedInTicks);
    for (const Build& build : scanner_.buildsBesideStructures(findings)) protectBuild(land, build);
    releaseLandmarks(land, request_.ported);
    spareEarlierBases(land);
    land.seaSurface = findSeaSurface(land);
    result_.survey.lands.push_back(std::move(land));
  }

  void spareEarlierBases(Land& land) {
    std::vector<std::string>& warnings = scanner_.notes.warnings;
    for (const auto& [boxes, title, release] : request_.earlier.bases) {
      if (!spareLand(land, boxes)) continue;
      const std::string warning = fmt::format(
          "the base of {} is within reach, and stays as it is; {} lets it change", title, release);
      if (!std::ranges::contains(warnings, warning)) warnings.push_back(warning);
    }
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

  const SurveyRequest& request_;
  WorldScanner scanner_;
  KeptLand kept_;
  int newestVersion_ = 0;
  WorldSurvey result_;
};
}  // namespace

WorldSurvey surveyWorld(const World& world, const SurveyRequest& request, const Workers& workers) {
  return Surveyor(world, request, workers).run();
}
}  // namespace seam
