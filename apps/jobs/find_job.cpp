#include "apps/jobs/find_job.h"

#include <mutex>

#include "apps/jobs/find_summary.h"
#include "apps/jobs/preview_job.h"
#include "apps/jobs/side_outputs.h"
#include "apps/jobs/sketching.h"
#include "apps/jobs/survey_job.h"
#include "apps/jobs/timings.h"
#include "apps/jobs/world_job.h"
#include "libsurvey/error.h"
#include "libworld/survey/selection.h"
#include "libworld/survey/world_scanner.h"
#include "preview/draw/text.h"
#include "preview/edge_maps.h"
#include "preview/png.h"

namespace seam {
namespace {
constexpr int kMapSide = 1600;

/// All of the world, but for outposts so far out that they would shrink the rest to nothing.
Box boxToMap(std::vector<ChunkPos> chunks) {
  constexpr int kFurthest = 16'384;
  const auto middle = chunks.begin() + std::ssize(chunks) / 2;
  std::ranges::nth_element(chunks, middle);
  const Box near = middle->box().grown(kFurthest);
  Box box;
  for (const ChunkPos at : chunks) box = box.joined(at.box().clippedTo(near));
  return box;
}

ChunkGraph readBorders(WorldScanner& scanner, std::span<const ChunkPos> chunks,
                       std::optional<Sketch>& sketch) {
  BorderCollector collector;
  std::mutex adding;
  const auto add = [&](const ChunkSurface& surface) {
    if (sketch) addToSketch(*sketch, surface);
    const std::scoped_lock lock(adding);
    collector.add(surface.facts, surface.rims, surface.builtOn);
  };
  scanner.scanSurfaces(chunks, add, "reading chunks");
  if (sketch) finishSketch(*sketch, kMapSide, scanner.catalog());
  return std::move(collector).finish();
}

/// The chunks with players' builds. Only those with something built on top are read again.
std::set<ChunkPos> findBuiltChunks(WorldScanner& scanner, const ChunkGraph& graph) {
  std::vector<ChunkPos> candidates;
  for (const ChunkNote& chunk : graph.chunks) {
    if (chunk.builtOn) candidates.push_back(chunk.facts.at);
  }
  Findings findings = scanner.scan(candidates, {}, "looking for builds");
  std::set<ChunkPos> built;
  for (const Build& build : scanner.buildsIn(findings)) {
    if (build.origin != Feature::Origin::Player || build.little) continue;
    for (const BuildCell* cell : build.cells) built.insert(ChunkPos::of(cell->origin.column()));
  }
  return built;
}

[[noreturn]] void refuseEmptyWorld(const World& world, const ScanNotes& notes) {
  if (notes.damagedChunks.empty())
    throw InputError({world.path.string()}, "it has no fully generated chunks", "play in it first");
  throw InputError({world.path.string()}, "none of its land can be read: " + notes.damagedChunks.front(),
                   "restore the region files from a backup");
}
}  // namespace

void runFind(const FindOptions& options, const Workers& workers) {
  if (options.leastHeight < 1)
    throw InputError({"--min-height"}, "it is less than 1", "give it in blocks, such as 4");
  checkPictureName(options.picture);
  Timings timings;
  const LoadedConfig loaded = loadConfig(options.plan);
  const World world = openWorld(options.world, options.dimension);
  checkSideOutputs({options.picture, options.selection}, &world, loaded.files);
  warnOfUnfinishedJob(world);
  const SurveyRequest request = configured({}, loaded.config);
  WorldScanner scanner(world, request, workers);
  const std::vector<ChunkPos> chunks = world.chunks->list(kWholeWorld);
  std::optional<Sketch> sketch;
  if (!options.picture.empty() && !chunks.empty()) sketch.emplace(boxToMap(chunks), kMapSide);
  const ChunkGraph graph = readBorders(scanner, chunks, sketch);
  if (graph.chunks.empty()) refuseEmptyWorld(world, scanner.notes);
  timings.done("read");

  const WallFinding finding = findWalls(graph, options.leastHeight);
  KeptSide side;
  if (!finding.walls.empty())
    side =
        chooseKeptSide(graph, finding, findBuiltChunks(scanner, graph), request.livedInTicks, request.band);
  logNotes(scanner.notes);
  timings.done("walls");

  if (sketch) {
    const std::string subtitle =
        world.root.filename().string() + "  ·  " + counted(graph.chunks.size(), "chunk");
    writePng(options.picture, drawWallMap(*sketch, graph, finding.walls, side, subtitle, workers), workers);
    timings.done("draw");
  }
  // Even an empty one is written, so that none is left from an earlier run.
  if (!options.selection.empty()) writeSelection(options.selection, side.chunks);
  const std::vector<JobEntry> history = readHistory(world.root);
  const FoundWalls found{options, world.dimension, graph.chunks.size(), finding.walls, side, history};
  options.json ? printResult(wallsJson(found)) : summarise(found);
}
}  // namespace seam
