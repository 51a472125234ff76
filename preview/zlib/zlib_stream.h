// A picture's filtered rows as a zlib stream (RFC 1950).
#pragma once
#include <cstdint>
#include <span>
#include <string_view>

#include "libsurvey/buffer.h"
#include "libsurvey/workers.h"

namespace seam {
/// On every thread, with the same bytes on any number of them. `rows` must not be empty.
[[nodiscard]] Buffer<std::uint8_t> packQuickly(std::span<const std::uint8_t> rows, const Workers& workers);

/// With libdeflate's search for matches, on one thread. `level` is from 1 to 12.
[[nodiscard]] Buffer<std::uint8_t> packTightly(std::span<const std::uint8_t> rows, int level = 7);

/// False unless the stream is from packQuickly, is sound, and fills `rows` exactly.
[[nodiscard]] bool unpackQuickly(std::string_view stream, std::span<std::uint8_t> rows);

/// The same for a stream from anywhere, through libdeflate.
[[nodiscard]] bool unpackAny(std::string_view stream, std::span<std::uint8_t> rows);
}  // namespace seam
