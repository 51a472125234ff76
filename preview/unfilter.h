#pragma once
#include <cstdint>
#include <span>

namespace seam {
/// Undoes PNG's row filters in place, from byte `first` on. Each row is `stride` bytes: its filter's number,
/// then pixels of `pixelBytes`, which is 3 or 4. False if a row names no filter. See "Filtering" in the PNG
/// specification.
[[nodiscard]] bool unfilterRows(std::span<std::uint8_t> rows, std::size_t first, std::size_t stride,
                                std::size_t pixelBytes);
}  // namespace seam
