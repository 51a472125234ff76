#include "libworld/survey/surface_scan.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "libsurvey/vectorised.h"

namespace seam {
namespace {
bool isAllAir(const Chunk& chunk, const Section& section, const CatalogCache& blocks) {
  const BlockFacts* facts = blocks.factsOf(section);
  return std::ranges::all_of(chunk.palette(section),
                             [&](const PaletteEntry& entry) { return facts[entry.code].form == form::kAir; });
}

void lookUpForms(const ChunkLayer<std::uint16_t>& codes, const BlockFacts* facts,
                 std::uint8_t* __restrict forms) {
  std::uint16_t unlike = 0;
  for (const std::uint16_t code : codes) unlike |= static_cast<std::uint16_t>(code ^ codes[0]);
  if (unlike == 0) {  // sky or open water
    std::memset(forms, facts[codes[0]].form, kChunkArea);
    return;
  }
  for (std::size_t first = 0; first < kChunkArea; first += 8) {
    std::uint64_t eight = 0;
    for (std::size_t i = 0; i < 8; ++i) eight |= std::uint64_t{facts[codes[first + i]].form} << (8 * i);
    std::memcpy(forms + first, &eight, sizeof eight);
  }
}

/// Where each column's parts lie, as layers counted up from 1; 0 is none.
template <class Level>
struct Levels {
  ChunkLayer<Level> ground{};
  ChunkLayer<Level> water{};
  ChunkLayer<Level> leaves{};
};

/// Climbs all columns at once, with masks in place of branches so that it runs in vectors.
template <class Level>
Levels<Level> climb(std::span<const FormLayer> layers) {
  const auto mask = [](bool holds) { return static_cast<Level>(-static_cast<Level>(holds)); };
  const auto higher = [](Level a, Level b) { return a > b ? a : b; };
  Levels<Level> found;
  ChunkLayer<Level> onWater{};  // the block below is water, or ice that floats
  ChunkLayer<Level> pastAir{};  // there is air between here and the ground, so water here is not its water
  for (std::size_t height = 1; height <= layers.size(); ++height) {
    const FormLayer forms = layers[layers.size() - height];
    const auto level = static_cast<Level>(height);
    for (std::size_t i = 0; i < kChunkArea; ++i) {
      const BlockKind kind = form::kindOf(forms[i]);
      const Level ice = mask(kind == BlockKind::Ice);
      const auto wet = static_cast<Level>(mask((forms[i] & form::kWet) != 0) | (ice & onWater[i]));
      const auto ground = static_cast<Level>(mask(kind == BlockKind::Solid) | (ice & ~wet));
      onWater[i] = wet;
      pastAir[i] = static_cast<Level>((pastAir[i] | mask(kind == BlockKind::Air)) & ~ground);
      found.ground[i] = higher(found.ground[i], static_cast<Level>(level & ground));
      found.water[i] = higher(found.water[i], static_cast<Level>(level & wet & ~pastAir[i]));
      found.leaves[i] = higher(found.leaves[i], static_cast<Level>(level & mask(kind == BlockKind::Leaves)));
    }
  }
  return found;
}

template <class Level>
void measureColumns(std::span<const FormLayer> layers, int topY, ChunkColumns& columns) {
  const Levels<Level> found = climb<Level>(layers);
  const int floor = topY - static_cast<int>(layers.size());
  for (std::size_t i = 0; i < kChunkArea; ++i) {
    const Level ground = found.ground[i];
    const Level water = found.water[i];
    const Level leaves = found.leaves[i];
    columns.ground[i] = ground == 0 ? kNoHeight : static_cast<Height>(floor + ground);
    columns.water[i] = ((ground == 0) | (water < ground)) ? kNoHeight : static_cast<Height>(floor + water);
    columns.canopy[i] =
        static_cast<std::uint8_t>(ground == 0 ? 0 : std::clamp(leaves - ground, 0, UINT8_MAX));
  }
  for (std::size_t i = 0; i < kChunkArea; ++i) {
    const auto kindAt = [&](std::size_t level) {
      return level - 1 < layers.size() ? form::kindOf(layers[layers.size() - level][i]) : BlockKind::Air;
    };
    const auto markIf = [](bool holds, Mark mark) { return holds * static_cast<unsigned>(mark); };
    const BlockKind onGround = found.ground[i] == 0 ? BlockKind::Air : kindAt(found.ground[i] + 1U);
    columns.marks[i].bits = static_cast<Marks::Bits>(
        markIf(onGround == BlockKind::Snow, Mark::Snowy) | markIf(onGround == BlockKind::Lava, Mark::Lava) |
        markIf((onGround == BlockKind::Log) & (columns.canopy[i] > 0), Mark::Trunk) |
        markIf((kindAt(found.water[i]) == BlockKind::Ice) & (columns.water[i] != kNoHeight), Mark::Frozen));
  }
}
}  // namespace

void SurfaceScan::run(const Chunk& chunk, CatalogCache& blocks) {
  vectorised([&] { unpackToGround(chunk, blocks); });
  // Twice as many bytes fit in a vector.
  if (depth_ <= UINT8_MAX) {
    vectorised([&] { measureColumns<std::uint8_t>(layers(), topY_, columns_); });
  } else {
    measureColumns<std::uint16_t>(layers(), topY_, columns_);
  }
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
  coded_.resize(layers_.size());

  FormLayer air;
  air.fill(form::kAir);
  FormLayer aboveGround;
  aboveGround.fill(1);
  std::uint8_t anyAboveGround = 1;
  for (int y = topY_; anyAboveGround != 0 && y >= sections.front().bottom(); --y) {
    FormLayer& forms = layers_[depth_];
    if (const Section* section = chunk.sectionAt(y)) {
      auto& [codes, facts] = coded_[depth_];
      section->unpack(y & 15, codes);
      facts = blocks.factsOf(*section);
      lookUpForms(codes, facts, forms.data());
    } else {
      forms = air;
    }
    if (depth_ == 0 && forms == air) {
      --topY_;
      continue;
    }
    ++depth_;
    anyAboveGround = 0;
    for (std::size_t i = 0; i < kChunkArea; ++i) {
      aboveGround[i] &= form::kindOf(forms[i]) != BlockKind::Solid;
      anyAboveGround |= aboveGround[i];
    }
  }
}

void SurfaceScan::nameColumns(const Chunk& chunk, CatalogCache& blocks) {
  BiomeRef last;
  std::uint16_t lastNumber = 0;
  std::optional<int> bottom;     // of the last column's section
  std::optional<BiomeRef> only;  // in that section
  for (std::size_t column = 0; column < kChunkArea; ++column) {
    const int y = columns_.ground[column];
    if (y == kNoHeight) {
      columns_.top[column] = columns_.biome[column] = 0;
      continue;
    }
    if (std::exchange(bottom, y & ~15) != (y & ~15))
      only = chunk.hasOneBiome(y) ? std::optional(chunk.biomeAt(0, y)) : std::nullopt;
    const auto& [codes, facts] = coded_[static_cast<std::size_t>(topY_ - y)];
    columns_.top[column] = facts[codes[column]].name;
    const BiomeRef biome = only ? *only : chunk.biomeAt(column, y);
    if (biome.name.data() != last.name.data() || biome.number != last.number) {
      last = biome;
      lastNumber = blocks.biomeNumber(biome);
    }
    columns_.biome[column] = lastNumber;
  }
}
}  // namespace seam
