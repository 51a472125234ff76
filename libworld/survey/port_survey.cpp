#include "libworld/survey/port_survey.h"

#include <fmt/core.h>

#include <mutex>

#include "libsurvey/box_text.h"
#include "libsurvey/error.h"
#include "libworld/survey/world_scanner.h"

namespace seam {
namespace {
/// No vanilla structure at the surface is wider, and a mod's claim to be is not followed further.
constexpr int kWidestStructure = 512;

Landmark landmarkOf(const StructureStart& start) {
  Landmark landmark{.origin = Feature::Origin::Structure, .name = start.name};
  const Box reach =
      Box::spanning(start.pieces[0].min.column(), start.pieces[0].min.column()).grown(kWidestStructure);
  for (const BlockBox& piece : start.pieces) {
    const Box part = piece.footprint().clippedTo(reach);
    landmark.box = landmark.box.joined(part);
    forEachSquare<ChunkPos>(part, [&](ChunkPos at) { landmark.chunks.insert(at); });
  }
  landmark.surface = landmark.chunks;
  return landmark;
}

Landmark landmarkOf(const Build& build) {
  Landmark landmark{.origin = build.origin, .name = build.name};
  BoxAround around;
  for (const BuildCell* cell : build.cells) {
    around.add(*cell);
    const ChunkPos at = ChunkPos::of(cell->origin.column());
    landmark.chunks.insert(at);
    if (cell->depth <= build.surfaceDepth) landmark.surface.insert(at);
  }
  landmark.box = around.box.footprint();
  return landmark;
}

/// The few blocks that a miner leaves in a cave are not, unless something is stored there or they are
/// valuable.
bool isLandmark(const Build& build, bool shows) {
  if (build.origin == Feature::Origin::Structure) return shows && !isUnderground(build.name);
  return !build.little || std::ranges::any_of(build.cells, &BuildCell::dear) || (build.precious && shows);
}

Findings readRims(WorldScanner& scanner, std::span<const ChunkPos> chunks, const std::string& what,
                  PortLand& land) {
  std::mutex adding;
  const auto addRims = [&](ChunkPos at, const ChunkColumns& columns) {
    const Rims rims = rimsOf(columns);
    const std::scoped_lock lock(adding);
    land.rims.emplace(at, rims);
  };
  return scanner.scan(chunks, addRims, what);
}

/// Mineshafts and the like are left out: they run under most land, so no outline could avoid them all.
void addLandmarks(const WorldScanner& scanner, Findings& findings, PortLand& land) {
  for (const StructureStart& start : findings.starts) {
    if (!isUnderground(start.name)) land.landmarks.push_back(landmarkOf(start));
  }
  const std::vector<Build> builds = scanner.buildsIn(findings);
  land.stores = storesIn(builds);
  for (const Build& build : builds) {
    Landmark landmark = landmarkOf(build);
    const bool shows = !landmark.surface.empty();
    if (isLandmark(build, shows)) {
      land.landmarks.push_back(std::move(landmark));
    } else if (shows && build.origin == Feature::Origin::Player) {
      land.trifles.push_back(std::move(landmark));
    }
  }
}

/// The chunks that the world stores under the boxes.
ChunkSet storedUnder(const World& world, const KeptLand& kept) {
  ChunkSet stored;
  for (const auto* boxes : {&kept.named, &kept.built}) {
    for (const Box& box : *boxes) {
      const ChunkPos corner = ChunkPos::of(box.northWest());
      if (corner == ChunkPos::of(box.southEast()) && stored.contains(corner)) continue;
      for (const ChunkPos at : world.chunks->list(box)) stored.insert(at);
    }
  }
  return stored;
}

/// Finds the structures that cross the base's outline.
void attachStructures(WorldScanner& scanner, PortSurvey& survey) {
  const ChunkSet& base = survey.site.base;
  const auto inBase = [&](ChunkPos at) { return base.contains(at); };
  std::vector<ChunkPos> outline;
  for (const ChunkPos at : base) {
    if (!std::ranges::all_of(kFacings, [&](Facing facing) { return inBase(beside(at, facing)); }))
      outline.push_back(at);
  }
  for (const StructureStart& start : scanner.scan(outline, {}, "reading the base").starts) {
    if (isUnderground(start.name)) continue;
    const Landmark landmark = landmarkOf(start);
    if (std::ranges::none_of(landmark.chunks, inBase) || std::ranges::all_of(landmark.chunks, inBase))
      continue;
    survey.site.attached.insert_range(landmark.chunks);
    for (const BlockBox& piece : start.pieces)
      survey.attachedPieces.push_back(piece.footprint().clippedTo(landmark.box));
  }
}

void spareEarlierBases(const EarlierJobs& earlier, PortSurvey& survey) {
  for (const EarlierJobs::Base& base : earlier.bases) {
    for (const Box& box : base.boxes) {
      for (const Box& group : survey.groups)
        forEachSquare<ChunkPos>(box.clippedTo(group), [&](ChunkPos at) { survey.site.spared.insert(at); });
    }
  }
}

void refuseDamageInBase(const Findings& findings, const ChunkSet& base, const std::string& remedy) {
  for (const DamagedChunk& chunk : findings.damaged) {
    if (base.contains(chunk.at)) throw InputError({}, chunk.message, remedy);
  }
}

void warnOfMissingChunks(std::span<const Box> named, const ChunkSet& base, ScanNotes& notes) {
  for (const Box& box : named) {
    const ChunkPos first = ChunkPos::of(box.northWest());
    const ChunkPos last = ChunkPos::of(box.southEast());
    const auto found = std::count_if(base.lower_bound(first), base.upper_bound(last),
                                     [&](ChunkPos at) { return box.overlaps(at.box()); });
    if (found == Box{first.x, first.z, last.x, last.z}.area()) continue;
    notes.warnings.push_back(
        fmt::format("the old world has not generated all of the base, such as within {}; the new world's "
                    "land stays there",
                    boxText(box)));
    return;
  }
}

void addNotes(ScanNotes& all, const ScanNotes& more) {
  all.damagedChunks.append_range(more.damagedChunks);
  all.warnings.append_range(more.warnings);
}
}  // namespace

PortSurvey surveyPort(const World& old, const World& fresh, const SurveyRequest& request,
                      const EarlierJobs& earlier, int reach, const Workers& workers) {
  WorldScanner oldScanner(old, request, workers);
  SurveyRequest inFresh = request;
  inFresh.earlier = earlier;
  WorldScanner freshScanner(fresh, inFresh, workers);
  KeptLand kept{request.named};
  PortSurvey survey;
  std::vector<BlockPos> storesAnywhere;
  if (request.keepBuilt) storesAnywhere = oldScanner.keepBuilds(kWholeWorld, kept);
  survey.built = kept.built;
  PortSite& site = survey.site;
  site.base = storedUnder(old, kept);
  attachStructures(oldScanner, survey);

  KeptLand core;
  for (const ChunkSet* chunks : {&site.base, &site.attached}) {
    for (const ChunkPos at : *chunks) core.named.push_back(at.box());
  }
  std::vector<ChunkPos> chunks;
  for (const GridPlan& grid : planGrids(core, (reach + 1) * ChunkPos::kSide, {}, Middles::Read)) {
    survey.groups.push_back(grid.bounds);
    chunks.append_range(grid.chunks);
  }
  Findings inOld = readRims(oldScanner, chunks, "reading the old world", site.old);
  addLandmarks(oldScanner, inOld, site.old);
  refuseDamageInBase(inOld, site.base, "restore it from a backup, or leave it out of the base");
  for (const ChunkFindings& chunk : inOld.chunks) survey.oldChunks.push_back(chunk.facts);
  if (request.keepBuilt) site.old.stores = std::move(storesAnywhere);
  std::erase_if(site.base, [&](ChunkPos at) { return !site.old.rims.contains(at); });
  if (site.base.empty()) oldScanner.refuseWithoutBase(kept);
  warnOfMissingChunks(kept.named, site.base, survey);

  Findings inNew = readRims(freshScanner, chunks, "reading the new world", site.fresh);
  const std::vector<Belonging> stashes = findStashes(inNew.chunks, request.livedInTicks);
  addLandmarks(freshScanner, inNew, site.fresh);
  refuseDamageInBase(inNew, site.base, "it may hold builds: restore it from a backup, or delete that chunk");
  for (const ChunkFindings& chunk : inNew.chunks)
    survey.newestInNew = std::max(survey.newestInNew, chunk.facts.dataVersion);
  spareEarlierBases(earlier, survey);
  survey.belongings = findBelongings(fresh, inNew.chunks, site.fresh.landmarks, workers);
  std::ranges::copy_if(stashes, std::back_inserter(survey.belongings), [&](const Belonging& stash) {
    return !std::ranges::binary_search(site.fresh.stores, stash.at);  // those are refused with their builds
  });
  for (const auto& [name, at, chunk] : survey.belongings) {
    site.fresh.landmarks.push_back(
        {.name = name, .box = Box::spanning(at.column(), at.column()), .chunks = {chunk}});
  }
  addNotes(survey, oldScanner.notes);
  addNotes(survey, freshScanner.notes);
  return survey;
}
}  // namespace seam
