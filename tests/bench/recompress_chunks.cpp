// The floor under a fold: inflates and deflates each chunk that differs between two worlds, as the first has
// it. Prints their number, and the milliseconds of CPU that this took. usage: recompress_chunks BEFORE AFTER
#include <fmt/core.h>
#include <libdeflate.h>

#include <ctime>

#include "libworld/world.h"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const seam::World before = seam::openWorld(argv[1]);
  const seam::World after = seam::openWorld(argv[2]);
  std::vector<seam::ChunkRecord> changed;
  for (const seam::ChunkPos at : before.chunks->list(seam::kWholeWorld)) {
    seam::ChunkRecord was;
    seam::ChunkRecord is;
    if (before.chunks->read(at, was) && after.chunks->read(at, is) && was.packed != is.packed)
      changed.push_back(was);
  }
  seam::Decompressor decompress;
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(6);
  std::string packed;
  const std::clock_t start = std::clock();
  for (const seam::ChunkRecord& record : changed) {
    const std::string_view plain = decompress(record.compression, record.packed);
    packed.resize(std::max(packed.size(), libdeflate_zlib_compress_bound(compressor, plain.size())));
    if (libdeflate_zlib_compress(compressor, plain.data(), plain.size(), packed.data(), packed.size()) == 0)
      return 1;
  }
  fmt::print("{} {}\n", changed.size(), 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  libdeflate_free_compressor(compressor);
}
