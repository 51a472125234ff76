#include "libworld/world_view.h"

#include <fmt/format.h>

#include <unordered_map>

#include "libsurvey/error.h"
#include "libworld/anvil/chunk_reader.h"
#include "libworld/each_chunk.h"

namespace seam {
namespace {
struct LoadedChunk {
  bool loaded = false;
  int bottom = 0;
  int ceiling = 0;                          // one above the highest section that the chunk stores
  std::vector<ChunkLayer<BlockId>> layers;  // from `bottom` to the highest section that is not all air
  ChunkLayer<Height> tops{};
  std::vector<std::string> biomeNames;
  std::vector<std::uint16_t> biomes;  // cells of 4x4x4, as [y][z][x]
  std::string warning;
};

class ChunkLoader {
 public:
  ChunkLoader(const World& world, BlockTable& blocks)
      : world_(world), blocks_(blocks), reader_(*world.chunks) {}

  LoadedChunk load(ChunkPos at) {
    try {
      const Chunk* chunk = reader_.read(at);
      return chunk && !chunk->sections().empty() ? convert(*chunk) : LoadedChunk{};
    } catch (const DamagedData& damage) {
      return {.warning = describeDamage(*world_.chunks, at, damage)};
    }
  }

 private:
  BlockId idOf(const PaletteEntry& entry) {
    if (entry.name.empty()) {
      BlockId& id = numeric_[entry.code];
      if (id == BlockId::None) id = blocks_.intern(world_.numericBlockName(entry.code));
      return id;
    }
    state_ = entry.name;
    entry.properties.forEachMember([&](std::string_view key, const Nbt& value) {
      state_.append(state_.size() == entry.name.size() ? "[" : ",")
          .append(key)
          .append("=")
          .append(value.string());
    });
    if (state_.size() != entry.name.size()) state_ += ']';
    const auto found = named_.find(state_);
    return found != named_.end() ? found->second : named_[state_] = blocks_.intern(state_);
  }

  void addSection(const Chunk& chunk, const Section& section, LoadedChunk& loaded) {
    bool allAir = true;
    for (const PaletteEntry& entry : chunk.palette(section))
      allAir &= (byCode_[entry.code] = idOf(entry)) == BlockId::Air;
    if (allAir) return;
    loaded.layers.resize(static_cast<std::size_t>(section.bottom() - loaded.bottom));
    ChunkLayer<std::uint16_t> codes;
    for (int layer = 0; layer < 16; ++layer) {
      section.unpack(layer, codes);
      ChunkLayer<BlockId>& ids = loaded.layers.emplace_back();
      for (std::size_t i = 0; i < kChunkArea; ++i) ids[i] = byCode_[codes[i]];
      const auto y = static_cast<Height>(section.bottom() + layer);
      for (std::size_t i = 0; i < kChunkArea; ++i)
        loaded.tops[i] = ids[i] == BlockId::Air ? loaded.tops[i] : y;
    }
  }

  static void addBiomes(const Chunk& chunk, LoadedChunk& loaded) {
    std::vector<BiomeRef> known;
    for (std::size_t cell = 0; cell < loaded.layers.size() * 4; ++cell) {
      const BiomeRef biome =
          chunk.biomeAt(cell / 4 % 4 * 64 + cell % 4 * 4, loaded.bottom + static_cast<int>(cell / 16 * 4));
      const auto index = std::ranges::find(known, biome) - known.begin();
      if (index == std::ssize(known)) known.push_back(biome);
      loaded.biomes.push_back(static_cast<std::uint16_t>(index));
    }
    for (const BiomeRef& biome : known) loaded.biomeNames.push_back(biome.text());
  }

  LoadedChunk convert(const Chunk& chunk) {
    LoadedChunk loaded{.loaded = true,
                       .bottom = chunk.sections().front().bottom(),
                       .ceiling = chunk.sections().back().bottom() + 16};
    loaded.tops.fill(static_cast<Height>(loaded.bottom));
    for (const Section& section : chunk.sections()) addSection(chunk, section, loaded);
    loaded.layers.shrink_to_fit();
    addBiomes(chunk, loaded);
    return loaded;
  }

  const World& world_;
  BlockTable& blocks_;
  ChunkReader reader_;
  std::string state_;
  std::unordered_map<std::string, BlockId> named_;
  std::vector<BlockId> numeric_ = std::vector(kBlockCodes, BlockId::None);
  std::vector<BlockId> byCode_ = std::vector(kBlockCodes, BlockId::Air);
};

/// Chunks before 1.18 leave out empty sections, and do not say how high their world is.
HeightRange heightsOf(const std::vector<LoadedChunk>& chunks) {
  HeightRange heights{0, 255};
  for (const LoadedChunk& chunk : chunks)
    heights = {std::min(heights.min, chunk.bottom), std::max(heights.max, chunk.ceiling - 1)};
  return heights;
}

class WorldView : public BlockView {
 public:
  WorldView(BlockTable& blocks, const Box& extent, std::vector<LoadedChunk> chunks)
      : BlockView(blocks, heightsOf(chunks)), extent_(extent), chunks_(std::move(chunks)) {}

  [[nodiscard]] BlockId at(BlockPos pos) const override {
    const LoadedChunk& chunk = chunkAt(pos.column());
    const auto layer = static_cast<std::size_t>(pos.y - chunk.bottom);
    return layer < chunk.layers.size() ? chunk.layers[layer][withinChunk(pos.column())] : BlockId::Air;
  }

  [[nodiscard]] int top(Column column) const override {
    const LoadedChunk& chunk = chunkAt(column);
    return chunk.loaded ? chunk.tops[withinChunk(column)] : kNoHeight;
  }

  [[nodiscard]] std::string_view biome(BlockPos pos) const override {
    const LoadedChunk& chunk = chunkAt(pos.column());
    if (chunk.layers.empty()) return {};
    const int layer = std::clamp(pos.y - chunk.bottom, 0, static_cast<int>(chunk.layers.size()) - 1);
    return chunk.biomeNames[chunk.biomes[static_cast<std::size_t>(layer / 4 * 16 + (pos.z & 15) / 4 * 4 +
                                                                  (pos.x & 15) / 4)]];
  }

 private:
  [[nodiscard]] const LoadedChunk& chunkAt(Column column) const {
    const ChunkPos at = ChunkPos::of(column);
    if (!extent_.contains({at.x, at.z})) return absent_;
    return chunks_[static_cast<std::size_t>((at.z - extent_.z0) * extent_.width() + at.x - extent_.x0)];
  }

  Box extent_;  // in chunks
  std::vector<LoadedChunk> chunks_;
  LoadedChunk absent_;
};
}  // namespace

std::unique_ptr<BlockView> viewWorld(const World& world, const Box& area, BlockTable& blocks,
                                     const Workers& workers, std::vector<std::string>& warnings) {
  constexpr std::int64_t kMostChunks = 40'000;  // about 3 GB of blocks
  const ChunkPos first = ChunkPos::of(area.northWest());
  const ChunkPos last = ChunkPos::of(area.southEast());
  const Box extent{first.x, first.z, last.x, last.z};
  if (extent.area() > kMostChunks) {
    throw InputError({"--area"},
                     fmt::format("it covers {} chunks, and the limit is {}", extent.area(), kMostChunks),
                     "work on one part of it at a time");
  }
  std::vector<ChunkPos> positions;
  forEachSquare<ChunkPos>(area, [&](ChunkPos at) { positions.push_back(at); });
  std::vector<LoadedChunk> chunks(positions.size());
  forEachChunk(
      positions.size(), workers, [&] { return ChunkLoader(world, blocks); },
      [&](ChunkLoader& loader, std::size_t index) { chunks[index] = loader.load(positions[index]); });
  for (const LoadedChunk& chunk : chunks) {
    if (!chunk.warning.empty()) warnings.push_back(chunk.warning);
  }
  return std::make_unique<WorldView>(blocks, extent, std::move(chunks));
}
}  // namespace seam
