#include "libworld/write/biome_draft.h"

namespace seam {
std::uint16_t BiomeDraft::Cells::indexOf(std::string_view name) {
  const auto index = std::ranges::find(names, name) - names.begin();
  if (index == std::ssize(names)) names.emplace_back(name);
  return static_cast<std::uint16_t>(index);
}

bool BiomeDraft::set(std::size_t column, int y, const StoredBiome& biome) {
  if (chunk_.dataVersion() < kFirstWithNamedBiomes)
    return setNumber(chunk_.biomeSlot(column, y), biome.number);
  if (!chunk_.sectionAt(y)) return false;
  Cells& cells = cellsOf(y & ~15);
  std::uint16_t& index =
      cells.indices[static_cast<std::size_t>(y & 12) * 4 + column / 64 * 4 + column % 16 / 4];
  if (cells.names[index] == biome.name) return false;
  index = cells.indexOf(biome.name);
  return changed_ = true;
}

bool BiomeDraft::setNumber(std::size_t slot, int number) {
  constexpr int kUnset = 255;  // the game fills these in from its generator
  const bool bytes = chunk_.dataVersion() < kFirstWithStatus;
  if (numbers_.empty()) {
    for (const char byte : stored_.array(NbtTag::ByteArray))
      numbers_.push_back(static_cast<std::uint8_t>(byte));
    const std::string_view ints = stored_.array(NbtTag::IntArray);
    for (std::size_t at = 0; at < ints.size(); at += 4)
      numbers_.push_back(loadBigEndian<std::int32_t>(&ints[at]));
    if (numbers_.empty() && bytes) numbers_.assign(kChunkArea, kUnset);
  }
  if (number < 0 && bytes) number = kUnset;
  if (slot >= numbers_.size() || number < 0 || numbers_[slot] == number) return false;
  numbers_[slot] = number;
  return changed_ = true;
}

BiomeDraft::Cells& BiomeDraft::cellsOf(int bottom) {
  const auto [found, isNew] = sections_.try_emplace(bottom);
  Cells& cells = found->second;
  if (!isNew) return cells;
  int source = bottom;
  while (source > kLowestY && !chunk_.sectionAt(source)) source -= 16;
  for (std::size_t cell = 0; cell < cells.indices.size(); ++cell) {
    const int y = source + (source == bottom ? static_cast<int>(cell / 16 * 4) : 15);
    const std::string_view name = chunk_.biomeAt(cell / 4 % 4 * 64 + cell % 4 * 4, y).name;
    cells.indices[cell] = cells.indexOf(name.empty() ? "minecraft:plains" : name);
  }
  return cells;
}

void BiomeDraft::writeNumbers(NbtWriter& out) const {
  if (stored_.tag() == NbtTag::IntArray) return out.intArray("Biomes", numbers_);
  std::string bytes;
  for (const int number : numbers_) bytes += static_cast<char>(number);
  out.byteArray("Biomes", bytes);
}

void BiomeDraft::writeNames(int bottom, NbtWriter& out) {
  const Cells& cells = cellsOf(bottom);
  Cells used;
  for (std::size_t cell = 0; cell < cells.indices.size(); ++cell)
    used.indices[cell] = used.indexOf(cells.names[cells.indices[cell]]);
  out.key(NbtTag::Compound, "biomes");
  out.key(NbtTag::List, "palette");
  out.listOf(NbtTag::String, used.names.size());
  for (const std::string& name : used.names) out.text(name);
  if (used.names.size() > 1) {
    out.key(NbtTag::LongArray, "data");
    appendPackedInts(used.indices, static_cast<unsigned>(std::bit_width(used.names.size() - 1)),
                     PackedInts::Packing::Padded, out.bytes);
  }
  out.close();
}
}  // namespace seam
