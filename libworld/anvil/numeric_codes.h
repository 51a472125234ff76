// Before 1.13 a section stores each block as a number, id * 16 + data, and has no palette.
#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libsurvey/vector_target.h"

namespace seam {
/// The codes of a section's blocks, as [y][z][x].
using SectionCodes = std::array<std::uint16_t, 4096>;

/// A section's three arrays: a byte a block, and two of a nibble a block.
struct NumericCodes {
  std::string_view ids;
  std::string_view highIds;  // empty unless a mod needs them
  std::string_view data;

  /// Throws DamagedData. The others need it to have passed.
  void checkLengths() const;
  [[nodiscard]] std::uint16_t operator[](std::size_t position) const;
  /// Fills `codes`, which is whole layers, starting at the layer whose first block is `first`.
  void unpack(std::size_t first, std::span<std::uint16_t> codes) const;
  /// Those that occur, in order.
  [[nodiscard]] std::vector<std::uint16_t> distinct(VectorTarget target = bestVectorTarget()) const;
  /// The same codes, read from a copy of the arrays that is left in `bytes`.
  [[nodiscard]] NumericCodes copiedTo(std::string& bytes) const;

  friend bool operator==(const NumericCodes&, const NumericCodes&) = default;
};
}  // namespace seam
