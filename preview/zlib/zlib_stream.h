// A picture's filtered rows as a zlib stream (RFC 1950).
#pragma once
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "libsurvey/buffer.h"
#include "libsurvey/workers.h"

namespace seam {
/// On every thread, with the same bytes on any number of them. `rows` must not be empty.
[[nodiscard]] Buffer<std::uint8_t> packQuickly(std::span<const std::uint8_t> rows, const Workers& workers);

/// With libdeflate's search for matches, on one thread. `level` is from 1 to 12.
[[nodiscard]] Buffer<std::uint8_t> packTightly(std::span<const std::uint8_t> rows, int level = 7);

/// Unpacks a stream from packQuickly, a part at a time.
class QuickUnpacker {
 public:
  static const std::size_t kStep;  // it unpacks so many bytes at once

  /// `stream` must outlive this, and is meant to hold `size` bytes.
  QuickUnpacker(std::string_view stream, std::size_t size);

  /// Adds the next `count` bytes to `rows`, and the rest of their last step. False if the stream turns
  /// out to be unsound, of another size or from elsewhere.
  [[nodiscard]] bool append(std::size_t count, Buffer<std::uint8_t>& rows);

 private:
  std::vector<std::string_view> blocks_;
  std::size_t done_ = 0;  // of those
  std::size_t size_;
  std::uint32_t adler_ = 1;
  std::uint32_t storedAdler_ = 0;
};

/// For a stream from anywhere, through libdeflate. False unless it is sound, and fills `rows` exactly.
[[nodiscard]] bool unpackAny(std::string_view stream, std::span<std::uint8_t> rows);
}  // namespace seam
