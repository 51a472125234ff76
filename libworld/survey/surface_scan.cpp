#include "libworld/survey/surface_scan.h"

#include <algorithm>

namespace seam {
namespace {
bool isAllAir(const Chunk& chunk, const Section& section, const CatalogCache& blocks) {
  const BlockFacts* facts = blocks.factsOf(section);
  return std::ranges::all_of(chunk.palette(section),
                             [&](const PaletteEntry& entry) { return facts[entry.code].form == form::kAir; });
}

void unpackForms(const Section& section, int layer, const BlockFacts* facts, std::uint8_t* __restrict forms) {
  ChunkLayer<std::uint16_t> codes;
  section.unpack(layer, codes);
  // Most rows are all air, all water or all stone.
  for (std::size_t row = 0; row < kChunkArea; row += 16) {
    if (std::memcmp(&codes[row], &codes[row + 1], 15 * sizeof codes[0]) == 0) {
      std::memset(forms + row, facts[codes[row]].form, 16);
    } else {
      for (std::size_t i = row; i < row + 16; ++i) forms[i] = facts[codes[i]].form;
    }
  }
}

/// Layers are counted down from the top.
struct ColumnLayers {
  static constexpr std::size_t kNone = SIZE_MAX;
  std::size_t ground = kNone;
  std::size_t water = kNone;
  std::size_t leaves = kNone;
};

ColumnLayers walkDown(std::span<const FormLayer> layers, std::size_t column, std::size_t first) {
  ColumnLayers found;
  for (std::size_t layer = first; layer < layers.size();) {
    const std::size_t top = layer;
    const std::uint8_t block = layers[top][column];
    const BlockKind kind = form::kindOf(block);
    if (kind != BlockKind::Solid) {
      while (layer < layers.size() && layers[layer][column] == block) ++layer;
    }
    const bool floats =
        kind == BlockKind::Ice && layer < layers.size() && (layers[layer][column] & form::kWet) != 0;
    if (floats || (block & form::kWet) != 0) {
      found.water = std::min(found.water, top);
    } else if (kind == BlockKind::Solid || kind == BlockKind::Ice) {
      found.ground = top;
      break;
    } else if (kind == BlockKind::Air) {
      found.water = ColumnLayers::kNone;  // water that hangs over air is not this ground's
    }
    if (kind == BlockKind::Leaves) found.leaves = std::min(found.leaves, top);
  }
  return found;
}
}  // namespace

void SurfaceScan::run(const Chunk& chunk, CatalogCache& blocks) {
  unpackToGround(chunk, blocks);
  columns_.ground.fill(kNoHeight);
  columns_.water.fill(kNoHeight);
  columns_.marks = {};
  columns_.canopy = {};
  for (std::size_t column = 0; column < kChunkArea; ++column) readColumn(column);
  nameColumns(chunk, blocks);
}

void SurfaceScan::unpackToGround(const Chunk& chunk, const CatalogCache& blocks) {
  depth_ = 0;
  std::span<const Section> sections = chunk.sections();
  while (!sections.empty() && isAllAir(chunk, sections.back(), blocks))
    sections = sections.first(sections.size() - 1);
  if (sections.empty()) return;
  topY_ = sections.back().bottom() + 15;
  layers_.resize(std::max(layers_.size(), static_cast<std::size_t>(topY_ - sections.front().bottom() + 1)));

  ChunkLayer<std::uint16_t> skyDepth{};
  FormLayer inSky;
  FormLayer aboveGround;
  inSky.fill(1);
  aboveGround.fill(1);
  std::uint8_t anyAboveGround = 1;
  for (int y = topY_; anyAboveGround != 0 && y >= sections.front().bottom(); --y) {
    FormLayer& forms = layers_[depth_++];
    if (const Section* section = chunk.sectionAt(y)) {
      unpackForms(*section, y & 15, blocks.factsOf(*section), forms.data());
    } else {
      forms.fill(form::kAir);
    }
    anyAboveGround = 0;
    for (std::size_t i = 0; i < kChunkArea; ++i) {
      inSky[i] &= forms[i] == form::kAir;
      skyDepth[i] = static_cast<std::uint16_t>(skyDepth[i] + inSky[i]);
      aboveGround[i] &= form::kindOf(forms[i]) != BlockKind::Solid;
      anyAboveGround |= aboveGround[i];
    }
  }
  skyDepth_ = skyDepth;
}

void SurfaceScan::readColumn(std::size_t column) {
  const ColumnLayers found = walkDown(layers(), column, skyDepth_[column]);
  if (found.ground == ColumnLayers::kNone) return;
  const auto heightOf = [&](std::size_t layer) {
    return static_cast<Height>(topY_ - static_cast<int>(layer));
  };
  const auto kindAt = [&](std::size_t layer) { return form::kindOf(layers_[layer][column]); };
  Marks marks;
  columns_.ground[column] = heightOf(found.ground);
  if (found.water != ColumnLayers::kNone) {
    columns_.water[column] = heightOf(found.water);
    if (kindAt(found.water) == BlockKind::Ice) marks.set(Mark::Frozen);
  }
  const BlockKind onGround = found.ground == 0 ? BlockKind::Air : kindAt(found.ground - 1);
  if (onGround == BlockKind::Snow) marks.set(Mark::Snowy);
  if (onGround == BlockKind::Lava) marks.set(Mark::Lava);
  if (found.leaves != ColumnLayers::kNone) {
    columns_.canopy[column] =
        static_cast<std::uint8_t>(std::min<std::size_t>(found.ground - found.leaves, UINT8_MAX));
    if (onGround == BlockKind::Log) marks.set(Mark::Trunk);
  }
  columns_.marks[column] = marks;
}

void SurfaceScan::nameColumns(const Chunk& chunk, CatalogCache& blocks) {
  BiomeRef last;
  std::uint16_t lastNumber = 0;
  for (std::size_t column = 0; column < kChunkArea; ++column) {
    const int y = columns_.ground[column];
    if (y == kNoHeight) {
      columns_.top[column] = columns_.biome[column] = 0;
      continue;
    }
    const Section& section = *chunk.sectionAt(y);
    columns_.top[column] = blocks.factsOf(section)[section.codeAt(y & 15, column)].name;
    const BiomeRef biome = chunk.biomeAt(column, y);
    if (biome.name.data() != last.name.data() || biome.number != last.number) {
      last = biome;
      lastNumber = blocks.biomeNumber(biome);
    }
    columns_.biome[column] = lastNumber;
  }
}
}  // namespace seam
