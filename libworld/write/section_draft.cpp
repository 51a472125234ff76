#include "libworld/write/section_draft.h"

#include <utility>

#include "libsurvey/vectorised.h"

namespace seam {
namespace {
/// Looks through a layer at a time, which runs in vectors.
bool holds(const SectionCodes& codes, std::uint16_t code) {
  for (std::size_t first = 0; first < codes.size(); first += kChunkArea) {
    std::uint16_t nearest = UINT16_MAX;
    for (std::size_t i = first; i < first + kChunkArea; ++i)
      nearest = std::min(nearest, static_cast<std::uint16_t>(codes[i] ^ code));
    if (nearest == 0) return true;
  }
  return false;
}
}  // namespace

StoredBlock storedBlockOf(const PaletteEntry& entry, int dataVersion, BlockDecoder& decoder) {
  return {decoder.idOf(entry, dataVersion), entry.code, entry.stored.tag(),
          std::string(entry.stored.bytes())};
}

SectionDraft::SectionDraft(const Chunk& chunk, int bottom, BlockDecoder& decoder, const StoredBlock& air)
    : dataVersion_(chunk.dataVersion()) {
  const bool numeric = dataVersion_ < kFirstWithPalettes;
  const Section* section = chunk.sectionAt(bottom);
  if (!section) {
    if (!numeric) palette_.push_back(air);
    return;
  }
  if (numeric != section->isNumeric()) throw DamagedData("its blocks are not in the form of its version");
  section->unpack(codes_);
  if (numeric) return;
  for (const PaletteEntry& entry : chunk.palette(*section))
    palette_.push_back(storedBlockOf(entry, dataVersion_, decoder));
}

std::uint16_t SectionDraft::codeFor(const StoredBlock& block) {
  if (palette_.empty()) return block.code;
  const auto code = std::ranges::find(palette_, block.id, &StoredBlock::id) - palette_.begin();
  if (code == std::ssize(palette_)) palette_.push_back(block);
  return static_cast<std::uint16_t>(code);
}

bool SectionDraft::writes(std::string_view member) {
  return member == "block_states" || member == "Palette" || member == "BlockStates" || member == "Blocks" ||
         member == "Data" || member == "Add";
}

void SectionDraft::write(NbtWriter& out) const { palette_.empty() ? writeNumbers(out) : writePalette(out); }

void SectionDraft::writeNumbers(NbtWriter& out) const {
  std::array<char, 4096> ids;
  std::array<char, 2048> data;
  std::array<char, 2048> highIds;
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = static_cast<char>(codes_[i] >> 4);
  for (std::size_t i = 0; i < data.size(); ++i) {
    data[i] = static_cast<char>((codes_[2 * i] & 15) | codes_[2 * i + 1] << 4);
    highIds[i] = static_cast<char>(codes_[2 * i] >> 12 | codes_[2 * i + 1] >> 12 << 4);
  }
  out.byteArray("Blocks", {ids.data(), ids.size()});
  out.byteArray("Data", {data.data(), data.size()});
  if (highIds != std::array<char, 2048>{}) out.byteArray("Add", {highIds.data(), highIds.size()});
}

void SectionDraft::writePalette(NbtWriter& out) const {
  // The game takes the indices' width from the palette's length, so entries that fell out of use must go.
  std::vector<std::uint16_t> renumbered(palette_.size());
  vectorised([&] {
    for (std::uint16_t code = 0; std::uint16_t& isUsed : renumbered) isUsed = holds(codes_, code++);
  });
  std::vector<const StoredBlock*> used;
  for (std::size_t code = 0; code < palette_.size(); ++code) {
    if (std::exchange(renumbered[code], static_cast<std::uint16_t>(used.size())) != 0)
      used.push_back(&palette_[code]);
  }
  const bool nested = dataVersion_ >= kFirstWithNamedBiomes;
  const bool allNames =
      std::ranges::all_of(used, [](const StoredBlock* block) { return block->tag == NbtTag::String; });
  if (nested) out.key(NbtTag::Compound, "block_states");
  out.key(NbtTag::List, nested ? "palette" : "Palette");
  out.listOf(allNames ? NbtTag::String : NbtTag::Compound, used.size());
  for (const StoredBlock* block : used) {
    const bool wrapped = !allNames && block->tag == NbtTag::String;
    if (wrapped) out.key(NbtTag::String, "");
    out.bytes += block->entry;
    if (wrapped) out.close();
  }
  if (!nested || used.size() > 1) {
    SectionCodes indices = codes_;
    if (used.size() < palette_.size()) {
#pragma GCC unroll 8
      for (std::uint16_t& index : indices) index = renumbered[index];
    }
    out.key(NbtTag::LongArray, nested ? "data" : "BlockStates");
    appendPackedInts(
        indices, std::max(4U, static_cast<unsigned>(std::bit_width(used.size() - 1))),
        dataVersion_ < kFirstPadded ? PackedInts::Packing::Straddling : PackedInts::Packing::Padded,
        out.bytes);
  }
  if (nested) out.close();
}
}  // namespace seam
