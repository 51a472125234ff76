#include "preview/image.h"

#include <fmt/core.h>

#include <algorithm>

#include "libsurvey/error.h"

namespace seam {
void Image::checkSize(std::int64_t width, std::int64_t height) {
  if (width <= kMaxPixels && height <= kMaxPixels && width * height <= kMaxPixels) return;
  throw InputError(
      {}, fmt::format("a picture of {}x{} pixels is past the limit of {}", width, height, kMaxPixels),
      "use a smaller --scale, or draw less land");
}

Image::Image(std::int64_t width, std::int64_t height) {
  checkSize(width, height);
  width_ = static_cast<int>(width);
  height_ = static_cast<int>(height);
  pixels_.resize(offset(height_));
}

Image::Image(std::int64_t width, std::int64_t height, Rgb fill) : Image(width, height) {
  std::ranges::fill(pixels_, fill);
}
}  // namespace seam
