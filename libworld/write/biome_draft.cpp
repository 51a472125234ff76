#include "libworld/write/biome_draft.h"

#include <utility>

namespace seam {
std::uint16_t BiomeDraft::Cells::indexOf(std::string_view name) {
  const auto index = std::ranges::find(names, name) - names.begin();
  if (index == std::ssize(names)) names.emplace_back(name);
  return static_cast<std::uint16_t>(index);
}

std::size_t BiomeDraft::fill(std::size_t column, HeightRange heights, const StoredBiome& biome) {
  std::size_t count = 0;
  if (chunk_.dataVersion() < kFirstWithNamedBiomes) {
    for (int y = heights.min; y <= heights.max; y += 4)
      count += setNumber(chunk_.biomeSlot(column, y), biome.number);
    return count;
  }
  for (int bottom = heights.min & ~15; bottom <= heights.max; bottom += 16) {
    if (!chunk_.sectionAt(bottom)) continue;
    Cells& cells = cellsOf(bottom);
    const std::uint16_t wanted = cells.indexOf(biome.name);
    for (int y = std::max(bottom, heights.min & ~3); y <= std::min(bottom + 15, heights.max); y += 4) {
      const std::size_t cell = static_cast<std::size_t>(y & 12) * 4 + column / 64 * 4 + column % 16 / 4;
      count += std::exchange(cells.indices[cell], wanted) != wanted;
    }
  }
  changed_ |= count > 0;
  return count;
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
  const std::size_t distinct = chunk_.hasOneBiome(source) ? 1 : cells.indices.size();  // the rest stay 0
  const char* last = nullptr;  // a section's cells share their names' bytes
  for (std::size_t cell = 0; cell < distinct; ++cell) {
    const int y = source + (source == bottom ? static_cast<int>(cell / 16 * 4) : 15);
    const std::string_view name = chunk_.biomeAt(cell / 4 % 4 * 64 + cell % 4 * 4, y).name;
    const bool repeats = std::exchange(last, name.data()) == name.data() && cell > 0;
    cells.indices[cell] =
        repeats ? cells.indices[cell - 1] : cells.indexOf(name.empty() ? "minecraft:plains" : name);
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
  for (std::size_t cell = 0; cell < cells.indices.size(); ++cell) {
    const bool repeats = cell > 0 && cells.indices[cell] == cells.indices[cell - 1];
    used.indices[cell] = repeats ? used.indices[cell - 1] : used.indexOf(cells.names[cells.indices[cell]]);
  }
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
