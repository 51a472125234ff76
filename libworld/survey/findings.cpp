#include "libworld/survey/findings.h"

#include <algorithm>
#include <ranges>
#include <set>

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
  std::vector<StructureReference> references;
  std::string damage;

  [[nodiscard]] bool readable() const { return state == State::Unfinished || state == State::Finished; }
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
  explicit Scanner(Catalog& catalog)
      : source_(*catalog.world.chunks),
        reader_(source_, catalog.world.cache.get()),
        blocks_(catalog),
        furnishings_(catalog) {}

  /// With no sink, it reads only the structures that start there.
  Yield scan(ChunkPos at, ChunkReader::Need need, const ColumnSink* sink) {
    try {
      const Chunk* chunk = reader_.read(at, need);
      if (!chunk) return {};
      Yield yield{.state = chunk->finished() ? Yield::State::Finished : Yield::State::Unfinished};
      addStructureStarts(chunk->structureStarts(), yield.starts);
      for (StructureStart& start : yield.starts) start.home = at;
      if (!sink || !chunk->finished()) return yield;
      yield.references = chunk->structureReferences();
      blocks_.open(*chunk);
      surface_.run(*chunk, blocks_);
      yield.findings = {{at, chunk->dataVersion(), chunk->inhabitedTicks()},
                        findBuildCells(at, *chunk, blocks_, surface_, furnishings_.read(at, *chunk)),
                        hasVillager(*chunk)};
      chunk->entities().forEachItem([&](const Nbt&) { yield.findings.holdsEntities = true; });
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
  FurnishingReader furnishings_;
  SurfaceScan surface_;
};

std::vector<Yield> scanEach(Catalog& catalog, std::span<const ChunkPos> positions, const ColumnSink* sink,
                            const Workers& workers, const Progress& progress) {
  const std::optional<std::set<ChunkPos>>& needed = catalog.neededAgain;
  // More than the cache holds would only push each other out.
  const bool fit = (needed ? needed->size() : positions.size()) <= ChunkCache::kUsualChunks;
  const auto needOf = [&](ChunkPos at) {
    return fit && (!needed || needed->contains(at)) ? ChunkReader::Need::Again : ChunkReader::Need::Once;
  };
  std::vector<Yield> yields(positions.size());
  forEachChunk(
      positions.size(), workers, progress, [&] { return Scanner(catalog); },
      [&](Scanner& scanner, std::size_t index) {
        yields[index] = scanner.scan(positions[index], needOf(positions[index]), sink);
      });
  return yields;
}

/// Adds the structures that start in chunks that were not among `positions`. Returns the chunks that some
/// structure should start in, but that cannot be read.
std::set<ChunkPos> addStartsElsewhere(Catalog& catalog, std::span<const ChunkPos> positions,
                                      const std::vector<Yield>& yields, const Workers& workers,
                                      std::vector<StructureStart>& starts) {
  constexpr Box kChunks = Box{0, 0, 0, 0}.grown(kWorldReach / ChunkPos::kSide);
  std::set<ChunkPos> lost;
  for (const Yield& yield : yields) {
    for (const auto& [name, at] : yield.references) {
      if (kChunks.contains({at.x, at.z})) lost.insert(at);
    }
  }
  for (std::size_t index = 0; index < yields.size(); ++index) {
    if (yields[index].readable()) lost.erase(positions[index]);
  }
  const std::vector<ChunkPos> elsewhere(lost.begin(), lost.end());
  std::vector<Yield> more = scanEach(catalog, elsewhere, nullptr, workers, {});
  for (std::size_t index = 0; index < more.size(); ++index) {
    if (more[index].readable()) lost.erase(elsewhere[index]);
    starts.append_range(more[index].starts | std::views::as_rvalue);
  }
  return lost;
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
  const std::set<ChunkPos> lost = addStartsElsewhere(catalog, positions, yields, workers, findings.starts);
  for (std::size_t index = 0; index < yields.size(); ++index) {
    Yield& yield = yields[index];
    for (const auto& [name, start] : yield.references) {
      yield.findings.structureHomes.push_back(start);
      if (lost.contains(start)) yield.findings.lostStructures.push_back(plainName(name));
    }
    if (yield.state == Yield::State::Finished) findings.chunks.push_back(std::move(yield.findings));
    if (yield.state == Yield::State::Unfinished) ++findings.unfinished;
    if (yield.state == Yield::State::Damaged)
      findings.damaged.push_back({positions[index], std::move(yield.damage)});
    findings.starts.append_range(yield.starts | std::views::as_rvalue);
  }
  std::ranges::sort(findings.chunks, {}, positionOf);
  return findings;
}
}  // namespace seam
