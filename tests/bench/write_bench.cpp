// usage: write_bench WORLD
// Reshapes the surface of up to 1000 chunks in memory, on one thread, and prints as JSON the CPU seconds that
// reading and writing them took, and those that merely inflating and deflating them takes.
#include <fmt/core.h>
#include <libdeflate.h>

#include <ctime>

#include "libworld/world_view.h"
#include "libworld/write/apply_edits.h"

namespace seam {
namespace {
template <class Work>
double cpuSeconds(Work&& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// About as much as a fold changes: a dozen layers of ground and some foliage.
void reshape(EditSet& edits, ChunkPos at) {
  EditedChunk* chunk = edits.open(at);
  if (!chunk) return;
  BlockTable& blocks = edits.blocks();
  const std::array layers{blocks.intern("stone"), blocks.intern("dirt"), blocks.intern("grass_block"),
                          blocks.intern("jungle_leaves[persistent=true]")};
  forEachColumn(at.box(), [&](Column c) {
    const int ground = 60 + ((c.x / 5 + c.z / 7) & 7);
    for (int y = 56; y <= std::max(edits.top(c), ground + 8); ++y) {
      const bool leafy = y > ground + 5 && y <= ground + 8 && (c.x * 7 + c.z * 13 + y) % 5 == 0;
      chunk->set({c.x, y, c.z}, y <= ground ? layers[y == ground      ? 2
                                                     : y > ground - 3 ? 1
                                                                      : 0]
                                : leafy     ? layers[3]
                                            : BlockId::Air);
    }
  });
  chunk->biome = {"minecraft:jungle"};
  chunk->biome.from.fill(48);
  chunk->clearItems.set();
}

void inflateAndDeflate(const StagedWorld& staged) {
  libdeflate_compressor* deflater = libdeflate_alloc_compressor(6);
  Decompressor decompress;
  ChunkRecord record;
  std::string packed(1 << 22, '\0');
  for (const RecordKey& key : staged.stagedRecords()) {
    if (key.kind != RecordKind::Region || !staged.before().chunks->read(key.at, record)) continue;
    const std::string_view nbt = decompress(record.compression, record.packed);
    libdeflate_zlib_compress(deflater, nbt.data(), nbt.size(), packed.data(), packed.size());
  }
  libdeflate_free_compressor(deflater);
}

void measure(const char* path) {
  StagedWorld staged(openWorld(path));
  const Workers workers(1);
  BlockTable blocks;
  std::vector<std::string> warnings;
  std::vector<ChunkPos> chunks = staged.world().chunks->list(kWholeWorld);
  const auto all = viewWorld(staged.world(), chunks, blocks, workers, warnings);
  std::erase_if(chunks, [&](ChunkPos at) { return !all->loaded(at.origin()); });
  chunks.resize(std::min<std::size_t>(chunks.size(), 1000));

  std::unique_ptr<BlockView> view;
  const double read =
      cpuSeconds([&] { view = viewWorld(staged.world(), chunks, blocks, workers, warnings); });
  EditSet edits(*view);
  for (const ChunkPos at : chunks) reshape(edits, at);
  const double write = cpuSeconds([&] { applyEdits(edits, staged, workers); });
  fmt::print("{{\"chunks\": {}, \"read\": {}, \"write\": {}, \"floor\": {}}}\n", chunks.size(), read, write,
             cpuSeconds([&] { inflateAndDeflate(staged); }));
}
}  // namespace
}  // namespace seam

int main(int count, char** arguments) {
  if (count != 2) return 2;
  seam::measure(arguments[1]);
}
