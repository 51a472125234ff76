#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace seam {
/// Indices into a palette, packed low bits first into big-endian longs.
class PackedInts {
 public:
  enum class Packing : std::uint8_t { Padded, Straddling };

  /// Every index is 0, as for a palette of one entry.
  PackedInts() = default;
  /// Throws DamagedData if the longs cannot hold `count` indices of at least `leastBits` bits.
  PackedInts(std::string_view longs, std::size_t count, std::size_t paletteSize, int leastBits,
             Packing packing);

  /// These two throw DamagedData for an index past the palette.
  [[nodiscard]] std::uint16_t operator[](std::size_t position) const;
  void unpack(std::size_t first, std::span<std::uint16_t, 256> indices) const;
  /// Throws at once what those would, for any of the first `count` indices.
  void checkAll(std::size_t count) const;

  /// The same indices, read from a copy of their longs that is left in `longs`.
  [[nodiscard]] PackedInts copiedTo(std::string& longs) const;

 private:
  void check(std::uint16_t index) const;

  const char* longs_ = nullptr;
  std::size_t bytes_ = 0;
  std::size_t paletteSize_ = 1;
  unsigned bits_ = 0;
  unsigned perLong_ = 0;
  unsigned reciprocal_ = 0;  // of perLong_, times 2^32: a division for each column would be felt
  bool straddles_ = false;
};

/// Appends the indices as an NBT long array's length and elements.
void appendPackedInts(std::span<const std::uint16_t> indices, unsigned bits, PackedInts::Packing packing,
                      std::string& out);
}  // namespace seam
