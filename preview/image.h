#pragma once
#include <cstddef>
#include <cstdint>
#include <span>

#include "libsurvey/buffer.h"

namespace seam {
struct Rgb {
  std::uint8_t r;
  std::uint8_t g;
  std::uint8_t b;
  friend bool operator==(Rgb, Rgb) = default;
};
static_assert(sizeof(Rgb) == 3);

/// An opaque picture, row by row from the top left.
class Image {
 public:
  /// 16,384 pixels a side if square.
  static constexpr std::int64_t kMaxPixels = std::int64_t{1} << 28;
  /// Throws InputError past that.
  static void checkSize(std::int64_t width, std::int64_t height);

  Image() = default;
  /// The pixels are left unset. Throws InputError past kMaxPixels.
  Image(std::int64_t width, std::int64_t height);
  Image(std::int64_t width, std::int64_t height, Rgb fill);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::span<Rgb> row(int y) { return pixels().subspan(offset(y), offset(1)); }
  [[nodiscard]] std::span<const Rgb> row(int y) const { return pixels().subspan(offset(y), offset(1)); }
  [[nodiscard]] std::span<Rgb> pixels() { return pixels_; }
  [[nodiscard]] std::span<const Rgb> pixels() const { return pixels_; }

  friend bool operator==(const Image&, const Image&) = default;

 private:
  [[nodiscard]] std::size_t offset(int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_);
  }

  int width_ = 0;
  int height_ = 0;
  Buffer<Rgb> pixels_;
};
}  // namespace seam
