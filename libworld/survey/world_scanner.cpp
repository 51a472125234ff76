#include "libworld/survey/world_scanner.h"

#include <fmt/core.h>

#include <atomic>
#include <map>

#include "libsurvey/box_text.h"
#include "libsurvey/error.h"

namespace seam {
namespace {
/// Counts the chunks that lie under bedrock against those that do not.
class RoofCheck {
 public:
  explicit RoofCheck(Catalog& catalog)
      : catalog_(catalog), bedrock_(catalog.blocks.number("minecraft:bedrock")) {}

  void add(const ChunkColumns& columns) {
    constexpr int kLowestRoof = 64;
    if (columns.ground[0] != kNoHeight)
      balance_ += columns.top[0] == bedrock_ && columns.ground[0] > kLowestRoof ? 1 : -1;
  }
  void refuseIfRoofed() const {
    if (balance_ <= 0) return;
    throw InputError({catalog_.world.path.string()},
                     "this dimension has a roof of bedrock, so it has no surface to mend",
                     "choose a dimension under open sky");
  }

 private:
  const Catalog& catalog_;
  std::uint16_t bedrock_;
  std::atomic<std::int64_t> balance_ = 0;
};

/// One that players have built out from is theirs.
bool liesWithin(const Build& build, std::span<const Box> ruins) {
  constexpr int kFootings = 4;
  if (ruins.empty()) return false;
  BoxAround around;
  for (const BuildCell* cell : build.cells) around.add(*cell);
  std::vector<Box> near;
  for (const Box& ruin : ruins) {
    if (ruin.overlaps(around.box.footprint())) near.push_back(ruin.grown(kFootings));
  }
  return std::ranges::all_of(build.cells, [&](const BuildCell* cell) {
    const Box columns = CellPos::of(cell->origin.column()).box();
    return std::ranges::any_of(near, [&](const Box& ruin) { return ruin.overlaps(columns); });
  });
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
}  // namespace

WorldScanner::WorldScanner(const World& world, const SurveyRequest& request, const Workers& workers)
    : request_(request),
      workers_(workers),
      catalog_{world, request.classifier},
      oldStarts_(readOldStructureStarts(world.dataFolder, notes.warnings)) {}

Findings WorldScanner::scan(std::span<const ChunkPos> chunks, const ColumnSink& sink,
                            const std::string& what) {
  RoofCheck roof(catalog_);
  const auto take = [&](ChunkPos at, const ChunkColumns& columns) {
    roof.add(columns);
    if (sink) sink(at, columns);
  };
  Findings findings = scanChunks(catalog_, chunks, take, workers_, progress(what));
  roof.refuseIfRoofed();
  Box extent;
  for (const ChunkPos at : chunks) extent = extent.joined(at.box());
  const auto inExtent = [&](const BlockBox& piece) { return piece.footprint().overlaps(extent); };
  for (const StructureStart& start : oldStarts_) {
    if (std::ranges::any_of(start.pieces, inExtent)) findings.starts.push_back(start);
  }
  noteDamage(findings.damaged);
  return findings;
}

void WorldScanner::scanSurfaces(std::span<const ChunkPos> chunks, const SurfaceSink& sink,
                                const std::string& what) {
  RoofCheck roof(catalog_);
  const auto take = [&](const ChunkSurface& surface) {
    roof.add(surface.columns);
    sink(surface);
  };
  noteDamage(readSurfaces(catalog_, chunks, take, workers_, progress(what)));
  roof.refuseIfRoofed();
}

std::vector<Build> WorldScanner::buildsIn(Findings& findings) const {
  (void)claimStructures(findings);
  return buildsBesideStructures(findings);
}

std::vector<Build> WorldScanner::buildsBesideStructures(const Findings& findings) const {
  std::vector<Build> builds = gatherBuilds(findings, catalog_.blocks, request_.livedInTicks);
  for (Build& build : builds) {
    if (build.origin != Feature::Origin::Player || !liesWithin(build, request_.earlier.ruins)) continue;
    const auto inUse = [](const BuildCell* cell) { return cell->opened || cell->valuable; };
    if (std::ranges::none_of(build.cells, inUse))
      build = {Feature::Origin::Structure, "tinfoil:ruin", std::move(build.cells), build.blocks};
  }
  return builds;
}

std::vector<BlockPos> WorldScanner::keepBuilds(const Box& reach, KeptLand& kept) {
  Findings findings = scan(catalog_.world.chunks->list(reach), {}, "looking for builds");
  const std::vector<Build> builds = buildsIn(findings);
  // A deep mine is not where a seam belongs, unless players have built nothing else.
  for (const int depth : {kSurfaceDepth, INT32_MAX}) {
    for (const Build& build : builds) {
      const bool counts = !build.little && (depth == kSurfaceDepth || build.distinctive);
      if (build.origin == Feature::Origin::Player && counts && !liesWithin(build, request_.earlier.ruins))
        keepAround(build, depth, kept);
    }
    if (!kept.built.empty() || !kept.named.empty()) break;
  }
  if (kept.built.empty()) notes.warnings.emplace_back("--keep-built found no builds by players");
  return storesIn(builds);
}

void WorldScanner::refuseWithoutBase(const KeptLand& kept) const {
  const Place place{catalog_.world.path.string()};
  if (!notes.damagedChunks.empty()) {
    throw InputError(place, fmt::format("none of the kept land can be read: {}", notes.damagedChunks.front()),
                     "restore the region files from a backup");
  }
  if (kept.named.empty() && kept.built.empty() && request_.keepBuilt) {
    throw InputError(place, fmt::format("it has no builds by players of {} blocks or more", kLeastBuild),
                     "name the base with --keep-box or --keep");
  }
  Box stored;
  for (const ChunkPos at : catalog_.world.chunks->list(kWholeWorld)) stored = stored.joined(at.box());
  const auto swallows = [&](const Box& box) { return stored.clippedTo(box.grown(-kTileSide)) == stored; };
  if (!stored.empty() && std::ranges::any_of(kept.named, swallows)) {
    throw InputError(
        place,
        fmt::format("the base's edge lies all in land that is not generated: its chunks lie within {}",
                    boxText(stored)),
        "name a smaller base");
  }
  throw InputError(place,
                   fmt::format("none of the kept land{} is fully generated, with ground in it",
                               request_.area.empty() ? "" : " near --area"),
                   stored.empty() ? "its region files hold no chunks"
                                  : fmt::format("coordinates are in blocks, and its chunks lie within {}",
                                                boxText(stored)));
}

Progress WorldScanner::progress(const std::string& what) const {
  return request_.showProgress ? request_.showProgress(what) : Progress();
}

void WorldScanner::noteDamage(const std::vector<DamagedChunk>& chunks) {
  for (const DamagedChunk& chunk : chunks) {
    if (damaged_.insert(chunk.at).second) notes.damagedChunks.push_back(chunk.message);
  }
}
}  // namespace seam
