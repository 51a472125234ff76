// Reading the pixels of any PNG file.
#pragma once
#include <cstdint>
#include <cstring>
#include <optional>
#include <type_traits>

#include "libsurvey/buffer.h"
#include "preview/png_file.h"
#include "preview/zlib/zlib_stream.h"

namespace seam {
/// A decoded picture, which unlike an Image may be translucent or deep.
struct Raster {
  static constexpr int kMaxSide = 1 << 20;
  /// The value is the size of a pixel in bytes. 16-bit samples are in the machine's byte order.
  enum class Format : std::uint8_t { Rgb8 = 3, Rgba8 = 4, Rgba16 = 8 };

  [[nodiscard]] std::size_t pixelBytes() const { return static_cast<std::size_t>(format); }
  [[nodiscard]] std::size_t stride() const { return gap + pixelBytes() * static_cast<std::size_t>(width); }
  [[nodiscard]] const std::uint8_t* row(int y) const {
    return &bytes[static_cast<std::size_t>(y - top) * stride() + gap];
  }

  int width = 0;
  int height = 0;
  Format format = Format::Rgb8;
  std::size_t gap = 0;  // bytes before each row that are not pixels
  Buffer<std::uint8_t> bytes;
  int top = 0;  // the first row that `bytes` holds
};

/// Takes an 8-bit sample to 16 bits.
inline constexpr int kWiden = 257;

/// Red, green, blue and alpha in one word, red lowest.
template <class Word, Raster::Format Source>
Word pixelAt(const std::uint8_t* row, int x) {
  const std::uint8_t* at = row + static_cast<std::size_t>(x) * static_cast<std::size_t>(Source);
  if constexpr (Source == Raster::Format::Rgba16) {
    Word word = 0;
    std::memcpy(&word, at, sizeof word);
    return word;
  } else {
    constexpr int kBits = 2 * sizeof(Word);
    const Word alpha = Source == Raster::Format::Rgba8 ? at[3] : 0xFF;
    const Word word = Word{at[0]} | Word{at[1]} << kBits | Word{at[2]} << 2 * kBits | alpha << 3 * kBits;
    return kBits == 8 ? word : word * kWiden;
  }
}

/// Calls visit with the format as a compile-time constant.
template <class Visit>
auto withFormat(Raster::Format format, Visit visit) {
  if (format == Raster::Format::Rgb8)
    return visit(std::integral_constant<Raster::Format, Raster::Format::Rgb8>());
  if (format == Raster::Format::Rgba8)
    return visit(std::integral_constant<Raster::Format, Raster::Format::Rgba8>());
  return visit(std::integral_constant<Raster::Format, Raster::Format::Rgba16>());
}

/// Decodes a picture from the top down. Of a file that we wrote, it holds only the rows last asked for.
class PngRows {
 public:
  /// `file` must outlive this. Throws InputError as measurePng does.
  explicit PngRows(const PngFile& file);

  /// Gives the raster at least the rows from the last call's `end` up to this one. Throws as decodePng does.
  void readTo(int end);
  [[nodiscard]] Raster& raster() { return raster_; }

 private:
  [[nodiscard]] bool readQuicklyTo(int end);

  const PngFile& file_;
  Raster raster_;
  std::optional<QuickUnpacker> quick_;
  int end_ = 0;  // of the rows that are ready
};

/// A raster that has the picture's size, but no pixels. Throws InputError as decodePng does for the header.
[[nodiscard]] Raster measurePng(const PngFile& file);

/// Throws InputError for a damaged file, or one past kMaxSide or Image::kMaxPixels.
[[nodiscard]] Raster decodePng(const PngFile& file);

/// The same through libspng alone, which reads every kind of file, but plain ones more slowly.
[[nodiscard]] Raster decodeWithSpng(const PngFile& file);
}  // namespace seam
