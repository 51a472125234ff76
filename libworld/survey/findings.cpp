#include "libworld/survey/findings.h"

#include <algorithm>

#include "libworld/anvil/chunk_reader.h"
#include "libworld/each_chunk.h"
#include "libworld/survey/build_scan.h"

namespace seam {
namespace {
/// All that one chunk gave.
struct Yield {
  enum class State : std::uint8_t { Missing, Unfinished, Finished, Damaged };
  State state = State::Missing;
  ChunkFindings findings;
  std::vector<StructureStart> starts;
  std::vector<ChunkPos> references;
  std::string damage;
};

bool hasVillager(const Chunk& chunk) {
  bool found = false;
  chunk.entities().forEachItem([&](const Nbt& entity) {
    const std::string_view id = entity["id"].string();
    found |= id == "Villager" || id == "minecraft:villager";
  });
  return found;
}

class Scanner {
 public:
  explicit Scanner(Catalog& catalog) : source_(*catalog.world.chunks), reader_(source_), blocks_(catalog) {}

  /// With no sink, it reads only the structures that start there.
  Yield scan(ChunkPos at, const ColumnSink* sink) {
    try {
      const Chunk* chunk = reader_.read(at);
      if (!chunk) return {};
      Yield yield{.state = chunk->finished() ? Yield::State::Finished : Yield::State::Unfinished};
      addStructureStarts(chunk->structureStarts(), yield.starts);
      if (!sink || !chunk->finished()) return yield;
      chunk->addStructureReferences(yield.references);
      blocks_.open(*chunk);
      surface_.run(*chunk, blocks_);
      yield.findings = {{at, chunk->dataVersion(), chunk->inhabitedTicks()},
                        findBuildCells(at, *chunk, blocks_, surface_),
                        hasVillager(*chunk)};
      (*sink)(at, surface_.columns());
      return yield;
    } catch (const DamagedData& damage) {
      return {.state = Yield::State::Damaged, .damage = describeDamage(source_, at, damage)};
    }
  }

 private:
  const ChunkSource& source_;
  ChunkReader reader_;
  CatalogCache blocks_;
  SurfaceScan surface_;
};

std::vector<Yield> scanEach(Catalog& catalog, std::span<const ChunkPos> positions, const ColumnSink* sink,
                            const Workers& workers, const Progress& progress) {
  constexpr std::size_t kChunksAReport = 64;
  std::vector<Yield> yields(positions.size());
  std::atomic<std::size_t> done = 0;
  forEachChunk(
      positions.size(), workers, [&] { return Scanner(catalog); },
      [&](Scanner& scanner, std::size_t index) {
        yields[index] = scanner.scan(positions[index], sink);
        if (const std::size_t count = ++done; progress && count % kChunksAReport == 0)
          progress(count, positions.size());
      });
  return yields;
}

std::vector<ChunkPos> startsElsewhere(const std::vector<Yield>& yields, std::span<const ChunkPos> positions) {
  constexpr Box kChunks = Box{0, 0, 0, 0}.grown(kWorldReach / ChunkPos::kSide);
  std::vector<ChunkPos> wanted;
  for (const Yield& yield : yields)
    wanted.insert(wanted.end(), yield.references.begin(), yield.references.end());
  std::ranges::sort(wanted);
  wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
  std::vector<ChunkPos> read(positions.begin(), positions.end());
  std::ranges::sort(read);
  std::erase_if(wanted, [&](ChunkPos at) {
    return !kChunks.contains({at.x, at.z}) || std::ranges::binary_search(read, at);
  });
  return wanted;
}

ChunkPos positionOf(const ChunkFindings& chunk) { return chunk.facts.at; }
}  // namespace

const ChunkFindings* Findings::find(ChunkPos at) const {
  const auto found = std::ranges::lower_bound(chunks, at, {}, positionOf);
  return found != chunks.end() && found->facts.at == at ? &*found : nullptr;
}

Findings scanChunks(Catalog& catalog, std::span<const ChunkPos> positions, const ColumnSink& sink,
                    const Workers& workers, const Progress& progress) {
  Findings findings;
  std::vector<Yield> yields = scanEach(catalog, positions, &sink, workers, progress);
  for (std::size_t index = 0; index < yields.size(); ++index) {
    Yield& yield = yields[index];
    if (yield.state == Yield::State::Finished) findings.chunks.push_back(std::move(yield.findings));
    if (yield.state == Yield::State::Unfinished) ++findings.unfinished;
    if (yield.state == Yield::State::Damaged)
      findings.damaged.push_back({positions[index], std::move(yield.damage)});
    std::ranges::move(yield.starts, std::back_inserter(findings.starts));
  }
  // If one of these is damaged, its structure is still found by its blocks.
  for (Yield& yield : scanEach(catalog, startsElsewhere(yields, positions), nullptr, workers, {})) {
    std::ranges::move(yield.starts, std::back_inserter(findings.starts));
  }
  std::ranges::sort(findings.chunks, {}, positionOf);
  return findings;
}
}  // namespace seam
