#include "apps/jobs/sketching.h"

#include "libworld/survey/world_scanner.h"

namespace seam {
void addToSketch(Sketch& sketch, const ChunkSurface& surface) {
  const ChunkColumns& columns = surface.columns;
  sketch.add(surface.facts.at, [&](Column c) {
    const std::size_t i = withinChunk(c);
    return Sketch::Sample{columns.ground[i], columns.water[i],      columns.top[i],
                          columns.biome[i],  columns.canopy[i] > 0, columns.marks[i].has(Mark::Snowy)};
  });
}

void finishSketch(Sketch& sketch, int pixels, const Catalog& catalog) {
  sketch.trim(pixels);
  const auto namesIn = [](const NameTable& table) {
    std::vector<std::string> names(table.size());
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = table.name(static_cast<std::uint16_t>(i));
    return names;
  };
  sketch.blockNames = namesIn(catalog.blocks);
  sketch.biomeNames = namesIn(catalog.biomes);
}

std::vector<Sketch> sketchGroups(const World& world, const SurveyRequest& request,
                                 std::span<const Box> groups, const Workers& workers) {
  const int pixels = groups.size() == 1 ? 1000 : groups.size() <= 9 ? 500 : 250;
  WorldScanner scanner(world, request, workers);
  std::vector<Sketch> sketches;
  for (const Box& group : groups) {
    Sketch& sketch = sketches.emplace_back(group.grown(2 * ChunkPos::kSide), pixels);
    scanner.scanSurfaces(
        world.chunks->list(sketch.viewport().box),
        [&](const ChunkSurface& surface) { addToSketch(sketch, surface); }, "drawing");
    finishSketch(sketch, pixels, scanner.catalog());
  }
  return sketches;
}
}  // namespace seam
