#include "preview/raster.h"

#include <fmt/core.h>
#include <spng.h>

#include <memory>
#include <new>

#include "preview/unfilter.h"
#include "preview/zlib/zlib_stream.h"

namespace seam {
namespace {
struct Header {
  int width;
  int height;
  int depth;
  int colourType;
  bool plainMethods;  // not interlaced, and compressed and filtered in the one way that is defined
};

Header readHeader(const PngFile& file) {
  constexpr std::size_t kHeaderBytes = 13;
  const std::vector<std::string_view> found = file.chunks("IHDR");
  if (found.size() != 1 || found[0].size() != kHeaderBytes) throw file.damaged("its header is missing");
  const std::string_view data = found[0];
  const std::int64_t width = bigEndianAt(data, 0);
  const std::int64_t height = bigEndianAt(data, 4);
  if (width == 0 || height == 0) throw file.damaged("it has no pixels");
  if (width > Raster::kMaxSide || height > Raster::kMaxSide || width * height > Image::kMaxPixels) {
    throw InputError({file.name()},
                     fmt::format("it is {}x{} pixels, and the limit is {} in all and {} a side", width,
                                 height, Image::kMaxPixels, Raster::kMaxSide),
                     "compare it in parts");
  }
  return {static_cast<int>(width), static_cast<int>(height), data[8], data[9],
          data[10] == 0 && data[11] == 0 && data[12] == 0};
}

Raster allocate(const Header& header, Raster::Format format, std::size_t gap) {
  Raster raster{header.width, header.height, format, gap};
  raster.bytes.resize(raster.stride() * static_cast<std::size_t>(header.height));
  return raster;
}

bool inflateRows(const PngFile& file, std::span<std::uint8_t> rows) {
  const std::vector<std::string_view> parts = file.chunks("IDAT");
  std::string joined;
  if (parts.size() != 1) {
    joined.reserve(file.bytes().size());
    for (const std::string_view part : parts) joined += part;
  }
  const std::string_view packed = parts.size() == 1 ? parts[0] : joined;
  return unpackQuickly(packed, rows) || unpackAny(packed, rows);
}
}  // namespace

Raster measurePng(const PngFile& file) {
  const Header header = readHeader(file);
  return {header.width, header.height};
}

Raster decodePng(const PngFile& file) {
  const Header header = readHeader(file);
  const bool alpha = header.colourType == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
  const bool opaque = header.colourType == SPNG_COLOR_TYPE_TRUECOLOR && file.chunks("tRNS").empty();
  if (header.depth == 8 && header.plainMethods && (alpha || opaque)) {
    Raster raster = allocate(header, alpha ? Raster::Format::Rgba8 : Raster::Format::Rgb8, 1);
    if (inflateRows(file, raster.bytes) && unfilterRows(raster.bytes, raster.stride(), raster.pixelBytes())) {
      return raster;
    }
  }
  return decodeWithSpng(file);
}

Raster decodeWithSpng(const PngFile& file) {
  const Header header = readHeader(file);
  const bool deep = header.depth == 16;
  Raster raster = allocate(header, deep ? Raster::Format::Rgba16 : Raster::Format::Rgba8, 0);
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(0), spng_ctx_free);
  if (!context) throw std::bad_alloc();
  int error = spng_set_png_buffer(context.get(), file.bytes().data(), file.bytes().size());
  if (error == 0) {
    error = spng_decode_image(context.get(), raster.bytes.data(), raster.bytes.size(),
                              deep ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
  }
  if (error != 0) throw file.damaged(spng_strerror(error));
  return raster;
}
}  // namespace seam
