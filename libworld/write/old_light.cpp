#include "libworld/write/old_light.h"

#include "libworld/era/words.h"

namespace seam {
namespace {
constexpr std::size_t kLitCells = 256 * kChunkArea;
constexpr std::size_t kSectionCells = 16 * kChunkArea;
constexpr std::uint8_t kFullLight = 15;

constexpr std::pair<std::string_view, std::uint8_t> kGlows[] = {
    {"glowstone sea_lantern jack_o_lantern lava fire beacon conduit end_portal end_gateway", 15},
    {"torch wall_torch end_rod", 14},
    {"nether_portal", 11},
    {"ender_chest", 7},
    {"sea_pickle", 6},
    {"magma_block", 3},
    {"brown_mushroom brewing_stand dragon_egg end_portal_frame", 1}};
constexpr std::pair<std::string_view, std::uint8_t> kGlowsWhenLit[] = {
    {"redstone_lamp", 15}, {"furnace", 13}, {"redstone_ore", 9}, {"redstone_*", 7}};
constexpr std::string_view kClearSolids =
    "*glass *_pane *_bars *_fence *_fence_gate *_wall *door *chest *_bed *anvil *_head *_skull *_portal "
    "*_rod *_egg "
    "*shulker_box potted_* flower_pot barrier beacon brewing_stand cake cauldron comparator conduit "
    "daylight_detector "
    "enchanting_table end_portal_frame hopper *piston repeater slime_block spawner chorus_*";

/// The cell at `along` on one side of layer 0.
std::size_t cellOnSide(std::size_t side, std::size_t along) {
  const std::size_t edge = side % 2 * 15;
  return side < 2 ? along * 16 + edge : edge * 16 + along;
}

void spreadLightNibbles(std::string_view nibbles, std::uint8_t absent, std::uint8_t* cells) {
  if (nibbles.size() != kSectionCells / 2) return void(std::fill_n(cells, kSectionCells, absent));
  for (std::size_t i = 0; i < nibbles.size(); ++i) {
    cells[2 * i] = nibbles[i] & 15;
    cells[2 * i + 1] = nibbles[i] >> 4 & 15;
  }
}

std::string packLightNibbles(const std::uint8_t* cells) {
  std::array<char, kSectionCells / 2> nibbles;
  for (std::size_t i = 0; i < nibbles.size(); ++i)
    nibbles[i] = static_cast<char>(cells[2 * i] | cells[2 * i + 1] << 4);
  return {nibbles.data(), nibbles.size()};
}

std::uint8_t dimmed(std::uint8_t light, std::uint8_t opacity) {
  const std::uint8_t loss = std::max<std::uint8_t>(opacity, 1);
  return static_cast<std::uint8_t>(std::max(light, loss) - loss);
}
}  // namespace

OldLight::Optics OldLight::opticsOf(BlockId block, const BlockTable& blocks) {
  const std::string_view name = withoutNamespace(blocks.name(block));
  const BlockKind kind = blocks.classOf(block).kind;
  Optics optics{.known = true, .modded = !isVanilla(blocks.name(block))};
  if (blocks.traits(block).has(BlockTrait::Water) || kind == BlockKind::Ice) {
    optics.opacity = 3;
  } else if (kind == BlockKind::Leaves || name == "cobweb") {
    optics.opacity = 1;
  } else if (kind == BlockKind::Solid
                 ? !fitsPatterns(name, kClearSolids)
                 : kind == BlockKind::Log || fitsPatterns(name, "*_block mushroom_stem melon pumpkin")) {
    optics.opacity = kFullLight;
  }
  const bool lit = blocks.state(block).find("lit=true") != std::string::npos;
  for (const auto& [names, glow] :
       lit ? std::span<const std::pair<std::string_view, std::uint8_t>>(kGlowsWhenLit) : kGlows) {
    if (fitsPatterns(name, names)) optics.glow = std::max(optics.glow, glow);
  }
  return optics;
}

void OldLight::loadSection(const ChunkDraft& draft, int bottom) {
  const std::size_t first = static_cast<std::size_t>(bottom) * kChunkArea;
  SectionBlocks blocks;
  draft.unpack(bottom, blocks);
  for (std::size_t i = 0; i < kSectionCells; ++i) {
    Optics& optics = optics_[static_cast<std::size_t>(blocks[i])];
    if (!optics.known) optics = opticsOf(blocks[i], draft.decoder().blocks());
    const std::size_t cell = first + i;
    opacity_[cell] = optics.opacity;
    block_[cell] = optics.glow;
    if (!optics.modded) continue;
    // All that is known of a mod's block is the light that the game left in it.
    if (draft.changedAt({static_cast<int>(i), static_cast<int>(cell / kChunkArea), static_cast<int>(i / 16)}))
      continue;
    block_[cell] = oldBlock_[cell];
    if (oldSky_[cell] > 0) opacity_[cell] = oldSky_[cell] == kFullLight ? 0 : 1;
  }
}

/// Down to where each changed column has met a block that stops all light, and one section further.
void OldLight::loadDownwards(const ChunkDraft& draft) {
  const auto changed = draft.changedSections();
  const std::span<const Section> stored = draft.chunk().sections();
  int bottom = std::min(240, std::max(changed.rbegin()->first, stored.empty() ? 0 : stored.back().bottom()));
  end_ = static_cast<std::size_t>(bottom + 16) * kChunkArea;
  ChunkLayer<bool> open{};
  for (bool last = false; bottom >= 0; bottom -= 16) {
    loadSection(draft, bottom);
    first_ = static_cast<std::size_t>(bottom) * kChunkArea;
    if (last) break;
    const auto section = changed.find(bottom);
    for (std::size_t i = kSectionCells; i-- > 0;) {
      bool& column = open[i % kChunkArea];
      column = (column && opacity_[first_ + i] < kFullLight) ||
               (section != changed.end() && section->second->changed()[i]);
    }
    last = bottom <= changed.begin()->first && open == ChunkLayer<bool>{};
  }
}

void OldLight::pourSky() {
  ChunkLayer<std::uint8_t> above;
  above.fill(hasSky_ ? kFullLight : 0);
  for (std::size_t layer = end_; layer > first_;) {
    layer -= kChunkArea;
    for (std::size_t i = 0; i < kChunkArea; ++i) {
      const std::uint8_t opacity = opacity_[layer + i];
      above[i] = opacity == 0 && above[i] == kFullLight ? kFullLight : dimmed(above[i], opacity);
    }
    std::ranges::copy(above, &sky_[layer]);
  }
}

void OldLight::shineIn(const LightFromOutside& outside) {
  const auto raise = [&](Volume& light, std::size_t cell, int beyond) {
    light[cell] = std::max(
        light[cell], dimmed(static_cast<std::uint8_t>(std::min<int>(beyond, kFullLight)), opacity_[cell]));
  };
  for (std::size_t side = 0; side < outside.size(); ++side) {
    for (std::size_t index = first_ / 16; index < end_ / 16; ++index) {
      const std::size_t cell = index / 16 * kChunkArea + cellOnSide(side, index % 16);
      // The light that stood at the border is all that is known of lamps and caves further off.
      if (oldBlock_[cell] > 0) raise(block_, cell, oldBlock_[cell] + 1);
      if (oldSky_[cell] > 0 && (!outside[side] || oldSky_[cell] < kFullLight))
        raise(sky_, cell, oldSky_[cell] + 1);
      if (!outside[side]) continue;
      raise(block_, cell, outside[side]->block[index]);
      raise(sky_, cell, outside[side]->sky[index]);
    }
  }
  for (std::size_t cell = first_; first_ > 0 && cell < first_ + kChunkArea; ++cell) {
    raise(block_, cell, oldBlock_[cell - kChunkArea]);
    raise(sky_, cell, oldSky_[cell - kChunkArea]);
  }
}

void OldLight::spread(Volume& light) {
  const auto offer = [&](std::size_t from, std::size_t to) {
    const std::uint8_t reached = dimmed(light[from], opacity_[to]);
    if (reached <= light[to]) return;
    light[to] = reached;
    queue_.push_back(static_cast<std::uint16_t>(to));
  };
  const auto shine = [&](std::size_t cell) {
    if (cell % 16 > 0) offer(cell, cell - 1);
    if (cell % 16 < 15) offer(cell, cell + 1);
    if (cell % kChunkArea >= 16) offer(cell, cell - 16);
    if (cell % kChunkArea < 240) offer(cell, cell + 16);
    if (cell >= first_ + kChunkArea) offer(cell, cell - kChunkArea);
    if (cell + kChunkArea < end_) offer(cell, cell + kChunkArea);
  };
  queue_.clear();
  for (std::size_t layer = first_; layer < end_; layer += kChunkArea) {
    // A test that runs in vectors spares nearly all cells. It wraps round at the sides, which only costs
    // time.
    ChunkLayer<std::uint8_t> outshines{};
    for (const std::ptrdiff_t step : {-256, -16, -1, 1, 16, 256}) {
      const auto start = static_cast<std::ptrdiff_t>(layer) + step;
      const std::ptrdiff_t from = std::max<std::ptrdiff_t>(0, static_cast<std::ptrdiff_t>(first_) - start);
      const std::ptrdiff_t to =
          std::min<std::ptrdiff_t>(kChunkArea, static_cast<std::ptrdiff_t>(end_) - start);
      const std::uint8_t* here = &light[layer];
      const std::uint8_t* opacity = &opacity_[layer];
      for (std::ptrdiff_t i = from; i < to; ++i)
        outshines[static_cast<std::size_t>(i)] |=
            static_cast<std::uint8_t>(dimmed(here[i], opacity[i + step]) > here[i + step]);
    }
    if (outshines == ChunkLayer<std::uint8_t>{}) continue;
    for (std::size_t i = 0; i < kChunkArea; ++i) {
      if (outshines[i] != 0) queue_.push_back(static_cast<std::uint16_t>(layer + i));
    }
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows
  for (std::size_t next = 0; next < queue_.size(); ++next) shine(queue_[next]);
}

void OldLight::flood(const ChunkDraft& draft, const LightFromOutside& outside) {
  optics_.resize(kBlockCodes);
  for (Volume* volume : {&opacity_, &sky_, &block_, &oldSky_, &oldBlock_}) volume->resize(kLitCells);
  const std::span<const Section> sections = draft.chunk().sections();
  hasSky_ = sections.empty() || draft.storedSection(sections.front().bottom())["SkyLight"];
  for (int bottom = 0; bottom < 256; bottom += 16) {
    const Nbt section = draft.storedSection(bottom);
    const std::size_t first = static_cast<std::size_t>(bottom) * kChunkArea;
    spreadLightNibbles(section["SkyLight"].array(NbtTag::ByteArray), hasSky_ ? kFullLight : 0,
                       &oldSky_[first]);
    spreadLightNibbles(section["BlockLight"].array(NbtTag::ByteArray), 0, &oldBlock_[first]);
  }
  loadDownwards(draft);
  pourSky();
  shineIn(outside);
  spread(sky_);
  spread(block_);
}

LightFaces OldLight::faces() const {
  LightFaces faces;
  for (std::size_t side = 0; side < faces.size(); ++side) {
    for (std::size_t index = 0; index < faces[side].sky.size(); ++index) {
      const std::size_t cell = index / 16 * kChunkArea + cellOnSide(side, index % 16);
      const bool flooded = first_ <= cell && cell < end_;
      faces[side].sky[index] = (flooded ? sky_ : oldSky_)[cell];
      faces[side].block[index] = (flooded ? block_ : oldBlock_)[cell];
    }
  }
  return faces;
}

void OldLight::store(ChunkDraft& draft) const {
  const auto changed = draft.changedSections();
  for (std::size_t first = first_; first < end_; first += kSectionCells) {
    const auto bottom = static_cast<int>(first / kChunkArea);
    if (!changed.contains(bottom) && !draft.storedSection(bottom)) continue;
    draft.light[bottom] = {hasSky_ ? packLightNibbles(&sky_[first]) : "", packLightNibbles(&block_[first])};
  }
  const std::string_view stored = draft.stored("HeightMap").array(NbtTag::IntArray);
  if (stored.size() != kChunkArea * 4) return;
  ChunkLayer<int>& heights = draft.heightMap.emplace();
  for (std::size_t column = 0; column < kChunkArea; ++column) {
    std::size_t above = end_ + column;
    while (above >= first_ + kChunkArea && opacity_[above - kChunkArea] == 0) above -= kChunkArea;
    heights[column] = static_cast<int>(above / kChunkArea);
    if (above < first_ + kChunkArea)
      heights[column] = std::min(heights[column], loadBigEndian<std::int32_t>(&stored[column * 4]));
  }
}
}  // namespace seam
