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

void spreadLightNibbles(std::string_view nibbles, std::uint8_t absent, std::uint8_t* __restrict cells) {
  if (nibbles.size() != kSectionCells / 2) return void(std::fill_n(cells, kSectionCells, absent));
  for (std::size_t i = 0; i < kSectionCells / 2; ++i) {
    const auto pair = static_cast<std::uint8_t>(nibbles[i]);
    cells[2 * i] = pair & 15;
    cells[2 * i + 1] = pair >> 4;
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
  Optics optics{.source = isVanilla(blocks.name(block)) ? Optics::Vanilla : Optics::Modded};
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

void OldLight::loadOldLight(const ChunkDraft& draft, int bottom) {
  const Nbt section = draft.storedSection(bottom);
  const std::size_t first = static_cast<std::size_t>(bottom) * kChunkArea;
  spreadLightNibbles(section["SkyLight"].array(NbtTag::ByteArray), hasSky_ ? kFullLight : 0, &oldSky_[first]);
  spreadLightNibbles(section["BlockLight"].array(NbtTag::ByteArray), 0, &oldBlock_[first]);
}

void OldLight::loadSection(const ChunkDraft& draft, int bottom) {
  const std::size_t first = static_cast<std::size_t>(bottom) * kChunkArea;
  loadOldLight(draft, bottom);
  SectionBlocks blocks;
  draft.unpack(bottom, blocks);
  Optics* __restrict known = optics_.data();
  std::uint8_t* __restrict opacity = &opacity_[first];
  std::uint8_t* __restrict glow = &block_[first];
  for (std::size_t i = 0; i < kSectionCells; ++i) {
    Optics& optics = known[static_cast<std::size_t>(blocks[i])];
    if (optics.source == Optics::Unknown) optics = opticsOf(blocks[i], draft.decoder().blocks());
    opacity[i] = optics.opacity;
    glow[i] = optics.glow;
    if (optics.source == Optics::Vanilla) continue;
    // All that is known of a mod's block is the light that the game left in it.
    const auto cell = static_cast<int>(first + i);
    if (draft.changedAt({cell, cell / 256, cell / 16})) continue;
    glow[i] = oldBlock_[first + i];
    if (const std::uint8_t sky = oldSky_[first + i]; sky > 0) opacity[i] = sky == kFullLight ? 0 : 1;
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
    for (std::size_t column = 0; column < kChunkArea; ++column) {
      for (std::size_t i = column; i < kSectionCells; i += kChunkArea) {
        const bool isChange = section != changed.end() && section->second->changed()[i];
        if (isChange || opacity_[first_ + i] == kFullLight) {
          open[column] = isChange;
          break;
        }
      }
    }
    last = bottom <= changed.begin()->first && open == ChunkLayer<bool>{};
  }
  if (first_ > 0) loadOldLight(draft, static_cast<int>(first_ / kChunkArea) - 16);
}

void OldLight::pourSky() {
  ChunkLayer<std::uint8_t> above;
  above.fill(hasSky_ ? kFullLight : 0);
  for (std::size_t layer = end_; layer > first_;) {
    layer -= kChunkArea;
    const std::uint8_t* opacity = &opacity_[layer];
    for (std::size_t i = 0; i < kChunkArea; ++i) {
      // Only full daylight falls through clear blocks without loss.
      const auto loss = std::max(opacity[i], static_cast<std::uint8_t>(above[i] != kFullLight));
      above[i] = static_cast<std::uint8_t>(std::max(above[i], loss) - loss);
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
      if (opacity_[cell] == kFullLight) continue;
      const LightFace* face = outside[side];
      const bool changes = face && index >= face->first;
      // The light that stood at the border is all that is known of lamps and caves further off.
      if (oldBlock_[cell] > 0) raise(block_, cell, oldBlock_[cell] + 1);
      if (oldSky_[cell] > 0 && (!changes || oldSky_[cell] < kFullLight)) raise(sky_, cell, oldSky_[cell] + 1);
      if (!changes) continue;
      const int beyond =
          index - face->first < face->levels.size() ? face->levels[index - face->first] : face->above;
      raise(block_, cell, beyond & 15);
      raise(sky_, cell, beyond >> 4);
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
    std::uint8_t brightest = 0;
    for (const std::uint8_t level : std::span(light).subspan(layer, kChunkArea))
      brightest = std::max(brightest, level);
    if (brightest <= 1) continue;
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
  loadDownwards(draft);
  pourSky();
  shineIn(outside);
  spread(sky_);
  spread(block_);
}

LightFaces OldLight::faces() const {
  LightFaces faces;
  for (std::size_t side = 0; side < faces.size(); ++side) {
    LightFace& face = faces[side];
    face = {first_ / 16, std::vector<std::uint8_t>((end_ - first_) / 16),
            static_cast<std::uint8_t>(hasSky_ ? kFullLight << 4 : 0)};
    for (std::size_t index = 0; index < face.levels.size(); ++index) {
      const std::size_t cell = first_ + index / 16 * kChunkArea + cellOnSide(side, index % 16);
      face.levels[index] = static_cast<std::uint8_t>(sky_[cell] << 4 | block_[cell]);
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
