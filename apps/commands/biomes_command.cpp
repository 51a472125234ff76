#include <memory>

#include "apps/commands/commands.h"
#include "apps/jobs/biomes_job.h"

namespace seam {
Command biomesCommand() {
  const auto options = std::make_shared<BiomesOptions>();
  return {
      "biomes",
      "Map the biomes of a NoiseRange world structure, and check its ranges",
      "The noise is seam's own: a map matches Hytale's in shape and share, but not block for block.\n\n"
      "Examples:\n"
      "  seam biomes coast\n"
      "  seam biomes WorldStructures/Default.json --area -4000,-4000,4000,4000 --assets ~/Assets --watch",
      {{"STRUCTURE", &options->structure, "FILE", "A world structure's JSON file, or a built-in one's name",
        true},
       {"--area", &options->area, "BOX", "X0,Z0,X1,Z1; by default, 2048 blocks a side round the origin"},
       {"--assets", &options->assets, "DIR", "A pack to import from, besides the structure's own; repeats"},
       {"--seed", &options->seed, "N", "The world's seed; the default is 0"},
       {"-o,--output", &options->picture, "FILE", "The map; biomes.png, unless --json or --export is given"},
       {"--scale", &options->scale, "N", "Pixels a column, such as 2 or 1/4; by default it fits a screen"},
       {"--bare", &options->bare, "", "Draw only the blended colours, with no legend or marks"},
       {"--export", &options->exportFolder, "DIR", "Write biome, density and edge distance as NumPy arrays"},
       {"--json", &options->json, "", "Print the report as JSON"},
       {"--watch", &options->watch, "", "Map again whenever the structure or a file that it reads is saved"}},
      [options](const Workers& workers) {
        runBiomes(*options, workers);
        return Exit::Done;
      }};
}
}  // namespace seam
