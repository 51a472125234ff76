#pragma once
#include <bit>
#include <concepts>
#include <cstring>

namespace seam {
static_assert(std::endian::native == std::endian::little);

template <std::integral T>
[[nodiscard]] T loadLittleEndian(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <std::integral T>
[[nodiscard]] T loadBigEndian(const char* bytes) {
  return std::byteswap(loadLittleEndian<T>(bytes));
}
}  // namespace seam
