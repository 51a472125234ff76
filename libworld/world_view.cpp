#include "libworld/world_view.h"

#include <fmt/format.h>

#include <atomic>
#include <bit>

#include "libsurvey/error.h"
#include "libworld/anvil/chunk_reader.h"
#include "libworld/anvil/contents.h"
#include "libworld/each_chunk.h"
#include "libworld/era/block_decoder.h"

namespace seam {
namespace {
constexpr SectionBlocks kAllAir{};

struct CodedBlock {
  std::uint16_t code;
  BlockId block;
};

/// Most of a chunk lies deeper than any job looks, so a section is held as it is stored until then.
class ViewedSection {
 public:
  ViewedSection() = default;
  ViewedSection(const ViewedSection&) = delete;
  ViewedSection& operator=(const ViewedSection&) = delete;
  ~ViewedSection() {
    if (dense_ != &kAllAir) delete dense_.load();
  }

  void hold(const SectionBlocks& blocks) { dense_ = new SectionBlocks(blocks); }
  /// `lasts` says that the stored section outlives this, and need not be copied.
  void hold(const Section& stored, bool lasts, std::vector<CodedBlock> palette) {
    stored_ = lasts ? stored : stored.copiedTo(copy_);
    palette_ = std::move(palette);
    dense_ = nullptr;
  }

  [[nodiscard]] const SectionBlocks& blocks() const {
    const SectionBlocks* known = dense_.load(std::memory_order_acquire);
    return known ? *known : unpack();
  }

 private:
  const SectionBlocks& unpack() const {
    auto blocks = std::make_unique_for_overwrite<SectionBlocks>();
    std::array<BlockId, kBlockCodes> byCode;
    for (const auto [code, block] : palette_) byCode[code] = block;
    SectionCodes codes;
    stored_.unpack(codes);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < codes.size(); ++i) (*blocks)[i] = byCode[codes[i]];
    const SectionBlocks* earlier = nullptr;
    return dense_.compare_exchange_strong(earlier, blocks.get()) ? *blocks.release() : *earlier;
  }

  mutable std::atomic<const SectionBlocks*> dense_ = &kAllAir;
  std::string copy_;
  Section stored_;
  std::vector<CodedBlock> palette_;
};

struct ViewedChunk {
  ChunkPos position;
  int era = 0;
  HeightRange heights;
  HeightRange writable;
  std::shared_ptr<const Chunk> cached;  // what the sections point into, if they hold no copies
  std::vector<ViewedSection> sections;  // from the lowest y to the highest section that is not all air
  ChunkLayer<Height> tops{};
  std::vector<std::string> biomeNames;
  std::vector<std::uint16_t> biomes;  // the 4x4x4 cells of those sections, as [y][z][x]
  std::vector<BlockPos> holders;      // of items; sorted

  [[nodiscard]] const SectionBlocks& blocksAt(int y) const {
    const auto number = static_cast<std::size_t>((y - heights.min) >> 4);
    return number < sections.size() ? sections[number].blocks() : kAllAir;
  }
};

class ChunkLoader {
 public:
  ChunkLoader(const World& world, BlockTable& blocks)
      : reader_(*world.chunks, world.cache.get()), decoder_(world, blocks) {}

  /// Null unless it is finished. Throws DamagedData.
  std::unique_ptr<ViewedChunk> load(ChunkPos at) {
    const Chunk* chunk = reader_.read(at);
    if (!chunk || !chunk->finished()) return nullptr;
    auto viewed = std::make_unique<ViewedChunk>(
        ViewedChunk{at, chunk->era(), chunk->heights(), chunk->writable(), reader_.cached()});
    addSections(*chunk, *viewed);
    findTops(*viewed);
    addBiomes(*chunk, *viewed);
    chunk->blockEntities().forEachItem([&](const Nbt& tags) {
      if (holdsAnything(tags)) viewed->holders.push_back(positionOfBlockData(tags));
    });
    std::ranges::sort(viewed->holders);
    return viewed;
  }

 private:
  void addSections(const Chunk& chunk, ViewedChunk& viewed) {
    for (auto section = chunk.sections().rbegin(); section != chunk.sections().rend(); ++section) {
      std::vector<CodedBlock> palette;
      palette.reserve(chunk.palette(*section).size());
      for (const PaletteEntry& entry : chunk.palette(*section))
        palette.push_back({entry.code, decoder_.idOf(entry, chunk.dataVersion())});
      if (palette.size() == 1 && palette[0].block == BlockId::Air) continue;
      const auto number = static_cast<std::size_t>(section->bottom() - viewed.heights.min) / 16;
      if (viewed.sections.empty()) viewed.sections = std::vector<ViewedSection>(number + 1);
      if (BlockDecoder::codesTellAll(chunk, *section)) {
        section->checkCodes();
        viewed.sections[number].hold(*section, viewed.cached != nullptr, std::move(palette));
      } else {
        decoder_.unpack(chunk, section->bottom(), scratch_);
        viewed.sections[number].hold(scratch_);
      }
    }
  }

  static void findTops(ViewedChunk& viewed) {
    const auto floor = static_cast<Height>(viewed.heights.min);
    viewed.tops.fill(floor);
    bool open = true;
    for (auto y = static_cast<Height>(floor + 16 * std::ssize(viewed.sections) - 1); open && y > floor; --y) {
      ChunkLayer<BlockId> layer;  // a copy, so that the loop runs in vectors
      std::copy_n(&viewed.blocksAt(y)[withinSection({0, y, 0})], kChunkArea, layer.begin());
      Height lowest = kHighestY;
      for (std::size_t i = 0; i < kChunkArea; ++i) {
        const Height own = layer[i] == BlockId::Air ? floor : y;
        const Height top = viewed.tops[i] > own ? viewed.tops[i] : own;
        viewed.tops[i] = top;
        lowest = top < lowest ? top : lowest;
      }
      open = lowest == floor;
    }
  }

  static void addBiomes(const Chunk& chunk, ViewedChunk& viewed) {
    constexpr std::size_t kCells = 64;
    std::vector<BiomeRef> known;
    std::size_t index = 0;
    viewed.biomes.resize(std::max<std::size_t>(viewed.sections.size(), 1) * kCells);
    for (std::size_t cell = 0; cell < viewed.biomes.size();) {
      const int y = viewed.heights.min + static_cast<int>(cell / 16 * 4);
      const BiomeRef biome = chunk.biomeAt(cell / 4 % 4 * 64 + cell % 4 * 4, y);
      // A section's cells share their names' bytes, so the address mostly settles it.
      if (known.empty() || known[index].name.data() != biome.name.data() ||
          known[index].number != biome.number) {
        index = static_cast<std::size_t>(std::ranges::find(known, biome) - known.begin());
        if (index == known.size()) known.emplace_back();
        known[index] = biome;
      }
      const std::size_t alike = cell % kCells == 0 && chunk.hasOneBiome(y) ? kCells : 1;
      std::fill_n(&viewed.biomes[cell], alike, static_cast<std::uint16_t>(index));
      cell += alike;
    }
    for (const BiomeRef& biome : known) viewed.biomeNames.push_back(biome.text());
  }

  ChunkReader reader_;
  BlockDecoder decoder_;
  SectionBlocks scratch_{};
};

using ViewedChunks = std::vector<std::unique_ptr<ViewedChunk>>;

HeightRange heightsOf(const ViewedChunks& chunks) {
  HeightRange heights{0, 255};
  for (const auto& chunk : chunks)
    heights = {std::min(heights.min, chunk->heights.min), std::max(heights.max, chunk->heights.max)};
  return heights;
}

class WorldView final : public BlockView {
 public:
  WorldView(BlockTable& blocks, ViewedChunks chunks)
      : BlockView(blocks, heightsOf(chunks)),
        chunks_(std::move(chunks)),
        slots_(std::bit_ceil(4 * chunks_.size() + 1)) {
    for (const auto& chunk : chunks_) slots_[slotOf(chunk->position)] = {chunk->position, chunk.get()};
  }

  [[nodiscard]] BlockId at(BlockPos pos) const override {
    const ViewedChunk* chunk = find(ChunkPos::of(pos.column()));
    return chunk ? chunk->blocksAt(pos.y)[withinSection(pos)] : BlockId::Air;
  }

  [[nodiscard]] int top(Column column) const override {
    const ViewedChunk* chunk = find(ChunkPos::of(column));
    return chunk ? chunk->tops[withinChunk(column)] : kNoHeight;
  }

  [[nodiscard]] std::string_view biome(BlockPos pos) const override {
    const ViewedChunk* chunk = find(ChunkPos::of(pos.column()));
    if (!chunk) return {};
    const int level =
        std::clamp((pos.y - chunk->heights.min) / 4, 0, static_cast<int>(chunk->biomes.size() / 16) - 1);
    const int cell = level * 16 + (pos.z & 12) + (pos.x & 15) / 4;
    return chunk->biomeNames[chunk->biomes[static_cast<std::size_t>(cell)]];
  }

  [[nodiscard]] const SectionBlocks* section(ChunkPos at, int bottom) const override {
    const ViewedChunk* chunk = find(at);
    return chunk ? &chunk->blocksAt(bottom) : &kAllAir;
  }

  [[nodiscard]] int dataVersion(ChunkPos at) const override {
    const ViewedChunk* chunk = find(at);
    return chunk ? chunk->era : kEveryVersion;
  }

  [[nodiscard]] HeightRange writable(ChunkPos at) const override {
    const ViewedChunk* chunk = find(at);
    return chunk ? chunk->writable : heights();
  }

  [[nodiscard]] bool holdsItems(BlockPos pos) const override {
    const ViewedChunk* chunk = find(ChunkPos::of(pos.column()));
    return chunk && std::ranges::binary_search(chunk->holders, pos);
  }

 private:
  struct Slot {
    ChunkPos position;
    const ViewedChunk* chunk = nullptr;
  };

  /// Its slot, or the empty one that it would take.
  [[nodiscard]] std::size_t slotOf(ChunkPos at) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = (std::bit_cast<std::uint64_t>(at) * 0x9e3779b97f4a7c15U >> 40) & mask;
    while (slots_[slot].chunk && slots_[slot].position != at) slot = (slot + 1) & mask;
    return slot;
  }
  [[nodiscard]] const ViewedChunk* find(ChunkPos at) const { return slots_[slotOf(at)].chunk; }

  ViewedChunks chunks_;
  std::vector<Slot> slots_;
};
}  // namespace

std::unique_ptr<BlockView> viewWorld(const World& world, std::span<const ChunkPos> chunks, BlockTable& blocks,
                                     const Workers& workers, std::vector<std::string>& warnings) {
  ViewedChunks viewed(chunks.size());
  std::vector<std::string> damage(chunks.size());
  forEachChunk(
      chunks.size(), workers, [&] { return ChunkLoader(world, blocks); },
      [&](ChunkLoader& loader, std::size_t index) {
        try {
          viewed[index] = loader.load(chunks[index]);
        } catch (const DamagedData& fault) {
          damage[index] = describeDamage(*world.chunks, chunks[index], fault);
        }
      });
  std::erase(viewed, nullptr);
  std::erase(damage, "");
  warnings.append_range(damage);
  return std::make_unique<WorldView>(blocks, std::move(viewed));
}

std::unique_ptr<BlockView> viewWorld(const World& world, const Box& area, BlockTable& blocks,
                                     const Workers& workers, std::vector<std::string>& warnings) {
  constexpr std::int64_t kMostChunks = 40'000;  // up to 3 GB of blocks
  const ChunkPos first = ChunkPos::of(area.northWest());
  const ChunkPos last = ChunkPos::of(area.southEast());
  if (const std::int64_t count = Box{first.x, first.z, last.x, last.z}.area(); count > kMostChunks) {
    throw InputError({"--area"}, fmt::format("it covers {} chunks, and the limit is {}", count, kMostChunks),
                     "work on one part of it at a time");
  }
  std::vector<ChunkPos> positions;
  forEachSquare<ChunkPos>(area, [&](ChunkPos at) { positions.push_back(at); });
  return viewWorld(world, positions, blocks, workers, warnings);
}
}  // namespace seam
