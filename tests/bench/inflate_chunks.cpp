// The floor under a survey: reads and inflates the chunks that touch a box, and does nothing with them.
// usage: inflate_chunks WORLD X0,Z0,X1,Z1
#include <fmt/core.h>

#include "apps/jobs/arguments.h"
#include "libworld/world.h"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const seam::World world = seam::openWorld(argv[1]);
  seam::ChunkRecord record;
  seam::Decompressor decompress;
  std::size_t bytes = 0;
  const std::vector<seam::ChunkPos> chunks = world.chunks->list(seam::parseBox(argv[2], "BOX"));
  for (const seam::ChunkPos at : chunks) {
    if (world.chunks->read(at, record)) bytes += decompress(record.compression, record.packed).size();
  }
  fmt::print("{} {}\n", chunks.size(), bytes);
}
