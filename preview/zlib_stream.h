// Compressing a picture's filtered rows into a zlib stream (RFC 1950).
#pragma once
#include <cstdint>
#include <span>

#include "libsurvey/buffer.h"
#include "libsurvey/workers.h"

namespace seam {
/// On every thread, with the same bytes on any number of them. `rows` must not be empty.
[[nodiscard]] Buffer<std::uint8_t> packQuickly(std::span<const std::uint8_t> rows, const Workers& workers);

/// With libdeflate's thorough search, on one thread.
[[nodiscard]] Buffer<std::uint8_t> packTightly(std::span<const std::uint8_t> rows);
}  // namespace seam
