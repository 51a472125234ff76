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
  const auto bits = loadLittleEndian<std::make_unsigned_t<T>>(bytes);
  if constexpr (sizeof(T) == 8)
    return static_cast<T>(__builtin_bswap64(bits));
  else if constexpr (sizeof(T) == 4)
    return static_cast<T>(__builtin_bswap32(bits));
  else
    return static_cast<T>(__builtin_bswap16(bits));
}
}  // namespace seam
