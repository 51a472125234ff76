#include "libworld/write/old_light.h"

#include <bitset>
#include <utility>

#include "libsurvey/vectorised.h"
#include "libworld/era/block_optics.h"

namespace seam {
namespace {
constexpr std::size_t kLitCells = 256 * kChunkArea;
constexpr std::size_t kSectionCells = 16 * kChunkArea;

/// The cell at `along` on one side of layer 0.
constexpr std::size_t cellOnSide(std::size_t side, std::size_t along) {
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

/// Returns false if one has yet to be met.
bool lookUpLayers(const SectionCodes& section, const std::uint16_t* byCode,
                  std::uint16_t* __restrict optics) {
  for (std::size_t first = 0; first < kSectionCells; first += kChunkArea) {
    const std::uint16_t* codes = &section[first];
    std::uint16_t unlike = 0;
    for (std::size_t i = 0; i < kChunkArea; ++i) unlike |= static_cast<std::uint16_t>(codes[i] ^ codes[0]);
    if (unlike == 0) {  // sky or open water
      std::fill_n(&optics[first], kChunkArea, byCode[codes[0]]);
    } else {
      for (std::size_t i = 0; i < kChunkArea; ++i) optics[first + i] = byCode[codes[i]];
    }
  }
  std::uint16_t least = UINT16_MAX;
  for (std::size_t i = 0; i < kSectionCells; ++i) least = std::min(least, optics[i]);
  return least != 0;
}

/// Returns whether all are of vanilla blocks.
bool splitOptics(const SectionCodes& optics, std::uint8_t* __restrict opacity,
                 std::uint8_t* __restrict glow) {
  std::uint16_t all = kVanillaOptics;
  for (std::size_t i = 0; i < kSectionCells; ++i) {
    opacity[i] = optics[i] & 15;
    glow[i] = optics[i] >> 4 & 15;
    all &= optics[i];
  }
  return all != 0;
}

void raiseLayer(std::uint8_t* __restrict light, const std::uint8_t* beyond, const std::uint8_t* opacity) {
  for (std::size_t i = 0; i < kChunkArea; ++i) light[i] = std::max(light[i], dimmed(beyond[i], opacity[i]));
}

/// By side, all bits set in the cells along it.
constexpr auto kOnSide = [] {
  std::array<ChunkLayer<std::uint8_t>, 4> masks{};
  for (std::size_t cell = 0; cell < 64; ++cell)
    masks[cell / 16][cellOnSide(cell / 16, cell % 16)] = UINT8_MAX;
  return masks;
}();
constexpr auto kOnRim = [] {
  ChunkLayer<std::uint8_t> mask{};
  for (std::size_t cell = 0; cell < 64; ++cell) mask[cellOnSide(cell / 16, cell % 16)] = UINT8_MAX;
  return mask;
}();

/// What lies beyond the border cells of one layer; 0 in all others.
struct Rim {
  ChunkLayer<std::uint8_t> sky{};
  ChunkLayer<std::uint8_t> block{};
  ChunkLayer<std::uint8_t> unchanged{};  // all bits set beside a neighbour whose light stays
};

/// `row` is where the layer starts in a face.
Rim rimAt(const LightFromOutside& outside, std::size_t row) {
  Rim rim;
#pragma GCC unroll 4
  for (std::size_t side = 0; side < outside.size(); ++side) {
    const LightFace* face = outside[side];
    if (!face || row < face->first) {
      for (std::size_t i = 0; i < kChunkArea; ++i) rim.unchanged[i] |= kOnSide[side][i];
      continue;
    }
    const bool listed = row - face->first < face->levels.size();
    for (std::size_t along = 0; (listed || face->above != 0) && along < 16; ++along) {
      const std::uint8_t beyond = listed ? face->levels[row - face->first + along] : face->above;
      const std::size_t cell = cellOnSide(side, along);
      rim.sky[cell] = std::max<std::uint8_t>(rim.sky[cell], beyond >> 4);
      rim.block[cell] = std::max<std::uint8_t>(rim.block[cell], beyond & 15);
    }
  }
  return rim;
}

/// All bits set but in the first of each row, for 16 rows and one more cell.
constexpr auto kPastRowStart = [] {
  std::array<std::uint8_t, kChunkArea + 1> mask{};
  for (std::size_t i = 0; i < mask.size(); ++i) mask[i] = i % 16 == 0 ? 0 : UINT8_MAX;
  return mask;
}();

/// Lets light into a layer from the two beside it, and spreads it there. Returns whether any cell got
/// brighter.
bool brightenLayer(std::uint8_t* layer, const std::uint8_t* below, const std::uint8_t* above,
                   const std::uint8_t* opacity) {
  constexpr std::size_t kRow = 16;
  ChunkLayer<std::uint8_t> upright;
  for (std::size_t i = 0; i < kChunkArea; ++i) upright[i] = std::max(below[i], above[i]);
  std::array<std::uint8_t, kChunkArea + 2 * kRow> padded{};
  for (bool changed = false;; changed = true) {
    std::copy_n(layer, kChunkArea, &padded[kRow]);
    ChunkLayer<std::uint8_t> next;
    std::uint8_t gain = 0;
    for (std::size_t i = 0; i < kChunkArea; ++i) {
      const std::uint8_t* here = &padded[kRow + i];
      const auto west = static_cast<std::uint8_t>(here[-1] & kPastRowStart[i]);
      const auto east = static_cast<std::uint8_t>(here[1] & kPastRowStart[i + 1]);
      const std::uint8_t alongZ = std::max(padded[i], here[kRow]);
      const std::uint8_t beside = std::max(std::max(west, east), std::max(alongZ, upright[i]));
      next[i] = std::max(*here, dimmed(beside, opacity[i]));
      gain |= static_cast<std::uint8_t>(next[i] ^ *here);
    }
    if (gain == 0) return changed;
    std::ranges::copy(next, layer);
  }
}
}  // namespace

void OldLight::loadOldLight(const ChunkDraft& draft, int bottom) {
  const Nbt section = draft.storedSection(bottom);
  const std::size_t first = static_cast<std::size_t>(bottom) * kChunkArea;
  const std::string_view sky = section["SkyLight"].array(NbtTag::ByteArray);
  const std::string_view block = section["BlockLight"].array(NbtTag::ByteArray);
  vectorised([&] {
    spreadLightNibbles(sky, hasSky_ ? kFullLight : 0, &oldSky_[first]);
    spreadLightNibbles(block, 0, &oldBlock_[first]);
  });
}

void OldLight::lookUpOptics(const ChunkDraft& draft, int bottom, SectionCodes& optics) {
  BlockDecoder& decoder = draft.decoder();
  SectionCodes codes;
  std::vector<BlockId> palette;
  draft.unpack(bottom, codes, palette);
  std::vector<std::uint16_t> listed(palette.size());
  std::ranges::transform(palette, listed.begin(),
                         [&](BlockId block) { return opticsOf(block, decoder.blocks()); });
  std::uint16_t* byCode = palette.empty() ? byNumber_.data() : listed.data();
  bool allMet = false;
  vectorised([&] { allMet = lookUpLayers(codes, byCode, optics.data()); });
  for (std::size_t i = 0; !allMet && i < kSectionCells; ++i) {
    std::uint16_t& met = byCode[codes[i]];
    if (met == 0) met = opticsOf(decoder.idOf(codes[i]), decoder.blocks());
    optics[i] = met;
  }
}

void OldLight::loadSection(const ChunkDraft& draft, int bottom) {
  const std::size_t first = static_cast<std::size_t>(bottom) * kChunkArea;
  loadOldLight(draft, bottom);
  SectionCodes optics;
  lookUpOptics(draft, bottom, optics);
  std::uint8_t* opacity = &opacity_[first];
  std::uint8_t* glow = &block_[first];
  bool allVanilla = false;
  vectorised([&] { allVanilla = splitOptics(optics, opacity, glow); });
  if (allVanilla) return;
  for (std::size_t i = 0; i < kSectionCells; ++i) {
    if ((optics[i] & kVanillaOptics) != 0) continue;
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
  for (std::size_t layer = first_; layer < end_; layer += kChunkArea) {
    const Rim rim = rimAt(outside, layer / 16);
    ChunkLayer<std::uint8_t> sky;
    ChunkLayer<std::uint8_t> block;
    const std::uint8_t* oldSky = &oldSky_[layer];
    const std::uint8_t* oldBlock = &oldBlock_[layer];
    // The light that stood at the border is all that is known of lamps and caves further off.
    const auto fromBeyond = [](std::uint8_t old) {
      return std::min(static_cast<std::uint8_t>(old + 1), kFullLight);
    };
    for (std::size_t i = 0; i < kChunkArea; ++i) {
      // Both are read first, as only AVX-512 can load a byte on a condition.
      const auto [unchanged, onRim] = std::pair(rim.unchanged[i], kOnRim[i]);
      const std::uint8_t trusted = oldSky[i] == kFullLight ? unchanged : onRim;
      sky[i] = std::max(static_cast<std::uint8_t>(fromBeyond(oldSky[i]) & trusted), rim.sky[i]);
      block[i] = std::max(static_cast<std::uint8_t>(fromBeyond(oldBlock[i]) & onRim), rim.block[i]);
    }
    raiseLayer(&sky_[layer], sky.data(), &opacity_[layer]);
    raiseLayer(&block_[layer], block.data(), &opacity_[layer]);
  }
  if (first_ == 0) return;
  raiseLayer(&sky_[first_], &oldSky_[first_ - kChunkArea], &opacity_[first_]);
  raiseLayer(&block_[first_], &oldBlock_[first_ - kChunkArea], &opacity_[first_]);
}

void OldLight::spread(Volume& light) const {
  static constexpr ChunkLayer<std::uint8_t> kDark{};
  const std::size_t lowest = first_ / kChunkArea;
  const std::size_t highest = end_ / kChunkArea - 1;
  std::bitset<kLitCells / kChunkArea> settled;
  const auto visit = [&](std::size_t y) {
    if (settled[y]) return false;
    settled[y] = true;
    std::uint8_t* layer = &light[y * kChunkArea];
    if (!brightenLayer(layer, y > lowest ? layer - kChunkArea : kDark.data(),
                       y < highest ? layer + kChunkArea : kDark.data(), &opacity_[y * kChunkArea]))
      return false;
    if (y > lowest) settled[y - 1] = false;
    if (y < highest) settled[y + 1] = false;
    return true;
  };
  vectorised([&] {
    // Most layers are in full daylight, or dark with darkness above and below.
    std::bitset<kLitCells / kChunkArea> shines;
    for (std::size_t y = lowest; y <= highest; ++y) {
      std::uint8_t any = 0;
      std::uint8_t all = kFullLight;
      for (const std::uint8_t level : std::span(light).subspan(y * kChunkArea).first<kChunkArea>()) {
        any |= level;
        all &= level;
      }
      shines[y] = any > 1;
      settled[y] = all == kFullLight;
    }
    settled |= ~(shines | shines << 1 | shines >> 1);
    for (bool changed = true, down = true; std::exchange(changed, false); down = !down) {
      for (std::size_t step = 0; step <= highest - lowest; ++step)
        changed |= visit(down ? highest - step : lowest + step);
    }
  });
}

void OldLight::flood(const ChunkDraft& draft, const LightFromOutside& outside) {
  byNumber_.resize(kBlockCodes);
  for (Volume* volume : {&opacity_, &sky_, &block_, &oldSky_, &oldBlock_}) volume->resize(kLitCells);
  const std::span<const Section> sections = draft.chunk().sections();
  hasSky_ = sections.empty() || draft.storedSection(sections.front().bottom())["SkyLight"];
  loadDownwards(draft);
  vectorised([&] {
    pourSky();
    shineIn(outside);
  });
  spread(sky_);
  spread(block_);
}

LightFaces OldLight::faces() const {
  LightFaces faces;
  for (std::size_t side = 0; side < faces.size(); ++side) {
    LightFace& face = faces[side];
    face = {first_ / 16, std::vector<std::uint8_t>((end_ - first_) / 16),
            static_cast<std::uint8_t>(hasSky_ ? kFullLight << 4 : 0)};
    std::uint8_t* level = face.levels.data();
    const std::uint8_t* sky = &sky_[cellOnSide(side, 0)];
    const std::uint8_t* block = &block_[cellOnSide(side, 0)];
    const std::size_t stride = cellOnSide(side, 1) - cellOnSide(side, 0);
    for (std::size_t layer = first_, end = end_; layer < end; layer += kChunkArea) {
      for (std::size_t cell = layer; cell < layer + 16 * stride; cell += stride)
        *level++ = static_cast<std::uint8_t>(sky[cell] << 4 | block[cell]);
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
