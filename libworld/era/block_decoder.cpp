#include "libworld/era/block_decoder.h"

#include "libsurvey/block_state.h"
#include "libworld/era/block_properties.h"
#include "libworld/era/numeric_blocks.h"
#include "libworld/era/words.h"

namespace seam {
BlockId BlockDecoder::idOf(const PaletteEntry& entry, int dataVersion) {
  if (entry.name.empty()) return idOf(entry.code);
  IdsByBytes& known = named_[dataVersion];
  const std::string_view bytes = entry.stored.bytes();
  if (const auto found = known.find(bytes); found != known.end()) return found->second;
  BlockState state{plainName(entry.name), {}};
  entry.properties.forEachMember(
      [&](std::string_view key, const Nbt& value) { state.properties.emplace(key, value.string()); });
  // From 26.3 a block in its default state is stored as a bare name.
  if (dataVersion >= kFirstWithShortPalettes && state.properties.empty() && isVanilla(state.name))
    state = withPropertiesOf(state, dataVersion);
  return known.emplace(bytes, blocks_.intern(state.text())).first->second;
}

BlockId BlockDecoder::internNumeric(std::uint16_t code) {
  const auto mod = world_.modBlocks.find(code >> 4);
  if (mod == world_.modBlocks.end()) return blocks_.intern(numericBlockState(code).text());
  return blocks_.intern(BlockState{mod->second, {{"data", std::to_string(code & 15)}}}.text());
}

bool BlockDecoder::codesTellAll(const Chunk& chunk, const Section& section) {
  return !section.isNumeric() ||
         std::ranges::none_of(chunk.palette(section), isTallPlantTop, &PaletteEntry::code);
}

void BlockDecoder::unpack(const Chunk& chunk, int bottom, SectionBlocks& blocks) {
  const Section* section = chunk.sectionAt(bottom);
  if (!section) return blocks.fill(BlockId::Air);
  const std::span<const PaletteEntry> palette = chunk.palette(*section);
  for (const PaletteEntry& entry : palette) byCode_[entry.code] = idOf(entry, chunk.dataVersion());
  if (palette.size() == 1 && !section->isNumeric()) return blocks.fill(byCode_[palette[0].code]);
  SectionCodes codes;
  section->unpack(codes);
  std::ranges::transform(codes, blocks.begin(),
                         [ids = byCode_.data()](std::uint16_t code) { return ids[code]; });
  if (!codesTellAll(chunk, *section)) nameTallPlantTops(chunk, *section, blocks);
}

void BlockDecoder::nameTallPlantTops(const Chunk& chunk, const Section& section, SectionBlocks& blocks) {
  for (int layer = 0; layer < 16; ++layer) {
    const Section* below = layer > 0 ? &section : chunk.sectionAt(section.bottom() - 1);
    ChunkLayer<std::uint16_t> codes;
    section.unpack(layer, codes);
    for (std::size_t column = 0; below && column < kChunkArea; ++column) {
      if (!isTallPlantTop(codes[column])) continue;
      const std::uint16_t lower = below->codeAt((layer + 15) % 16, column);
      if (isTallPlantTop(lower + 8))
        blocks[static_cast<std::size_t>(layer) * kChunkArea + column] = idOf(lower + 8);
    }
  }
}
}  // namespace seam
