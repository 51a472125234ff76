#include "libworld/survey/rim_scan.h"

#include <mutex>

#include "libsurvey/word_list.h"
#include "libworld/anvil/chunk_reader.h"
#include "libworld/each_chunk.h"

namespace seam {
namespace {
/// What a top block says of its column.
enum class TopKind : std::uint8_t { Unknown, Natural, Rock, Built };

TopKind topKindOf(const std::string& name, const BlockClassifier& classify) {
  static const WordList kRocks("andesite bedrock deepslate diorite granite ore stone tuff");
  if (classify(name).built) return TopKind::Built;
  return kRocks.hasEndOf(withoutNamespace(name)) ? TopKind::Rock : TopKind::Natural;
}

class SurfaceReader {
 public:
  explicit SurfaceReader(Catalog& catalog) : reader_(*catalog.world.chunks), blocks_(catalog) {}

  /// Throws DamagedData.
  void read(ChunkPos at, const SurfaceSink& visit) {
    const Chunk* chunk = reader_.read(at);
    if (!chunk || !chunk->finished()) return;
    blocks_.open(*chunk);
    scan_.run(*chunk, blocks_);
    const ChunkColumns& columns = scan_.columns();
    ChunkSurface surface{{at, chunk->dataVersion(), chunk->inhabitedTicks()}, columns, rimsOf(columns)};
    for (const std::uint16_t top : columns.top) surface.builtOn |= kindOf(top) == TopKind::Built;
    for (const Facing facing : kFacings)
      markTops(columns, facing, surface.rims[static_cast<std::size_t>(facing)]);
    visit(surface);
  }

 private:
  void markTops(const ChunkColumns& columns, Facing facing, Rim& rim) {
    for (std::size_t i = 0; i < kRimLength; ++i) {
      const TopKind kind = kindOf(columns.top[withinChunk(rimColumn({}, facing, i))]);
      const auto bit = static_cast<std::uint16_t>(1U << i);
      if (kind == TopKind::Built) rim.built |= bit;
      if (kind == TopKind::Rock && rim.water[i] == kNoHeight) rim.bare |= bit;
    }
  }

  TopKind kindOf(std::uint16_t name) {
    if (name >= kinds_.size()) kinds_.resize(name + std::size_t{1});
    if (kinds_[name] == TopKind::Unknown)
      kinds_[name] = topKindOf(blocks_.catalog().blocks.name(name), blocks_.catalog().classify);
    return kinds_[name];
  }

  ChunkReader reader_;
  CatalogCache blocks_;
  SurfaceScan scan_;
  std::vector<TopKind> kinds_;  // by name
};
}  // namespace

Rims rimsOf(const ChunkColumns& columns) {
  Rims rims;
  for (const Facing facing : kFacings) {
    Rim& rim = rims[static_cast<std::size_t>(facing)];
    for (std::size_t i = 0; i < kRimLength; ++i) {
      const Column at = rimColumn({}, facing, i);
      rim.ground[i] = columns.ground[withinChunk(at)];
      rim.water[i] = columns.water[withinChunk(at)];
      rim.biome[i] = columns.biome[withinChunk(at)];
      rim.behind[i] = columns.ground[withinChunk(at - stepTowards(facing))];
    }
  }
  return rims;
}

std::vector<DamagedChunk> readSurfaces(Catalog& catalog, std::span<const ChunkPos> positions,
                                       const SurfaceSink& visit, const Workers& workers,
                                       const Progress& progress) {
  std::vector<DamagedChunk> damaged;
  std::mutex noting;
  forEachChunk(
      positions.size(), workers, progress, [&] { return SurfaceReader(catalog); },
      [&](SurfaceReader& reader, std::size_t index) {
        try {
          reader.read(positions[index], visit);
        } catch (const DamagedData& damage) {
          const std::scoped_lock lock(noting);
          damaged.push_back(
              {positions[index], describeDamage(*catalog.world.chunks, positions[index], damage)});
        }
      });
  std::ranges::sort(damaged, {}, &DamagedChunk::at);
  return damaged;
}
}  // namespace seam
