#pragma once
#include <fmt/core.h>

#include <bit>
#include <string>
#include <type_traits>

#include "libsurvey/coords.h"

namespace seam {
static_assert(std::endian::native == std::endian::little);

/// NumPy's format 1.0: a magic, the header's length, and a dictionary padded so that the data is aligned.
template <class T>
[[nodiscard]] std::string npyHeader(const Box& bounds) {
  constexpr std::size_t kPrefix = 10;
  constexpr std::size_t kWhole = 128;
  const char kind = std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u';
  const std::string dictionary =
      fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}, {}), }}",
                  sizeof(T) == 1 ? '|' : '<', kind, sizeof(T), bounds.depth(), bounds.width());
  return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(kWhole - kPrefix) + '\0' +
         fmt::format("{:{}}\n", dictionary, kWhole - kPrefix - 1);
}
}  // namespace seam
