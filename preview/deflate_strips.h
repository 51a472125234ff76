#pragma once
#include <cstdint>
#include <span>

#include "libsurvey/workers.h"

namespace seam {
/// The room that packZlib needs for `size` bytes.
[[nodiscard]] std::size_t zlibBound(std::size_t size);

/// Compresses on every thread into one zlib stream, and returns its size. The bytes do not depend on the
/// threads.
[[nodiscard]] std::size_t packZlib(std::span<const std::uint8_t> data, std::span<std::uint8_t> out,
                                   const Workers& workers);

/// The same on one thread, trying harder.
[[nodiscard]] std::size_t packZlibSmall(std::span<const std::uint8_t> data, std::span<std::uint8_t> out);
}  // namespace seam
