#include "preview/raster.h"

#include <fmt/core.h>
#include <spng.h>

#include <memory>
#include <new>
#include <utility>

#include "preview/unfilter.h"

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
  constexpr std::int64_t kTightestPacking = 1032;  // of DEFLATE
  if (width * height * data[8] / 8 > kTightestPacking * std::ssize(file.bytes()))
    throw file.damaged("it is too short for the size that it states");
  return {static_cast<int>(width), static_cast<int>(height), data[8], data[9],
          data[10] == 0 && data[11] == 0 && data[12] == 0};
}

std::size_t bytesOfRows(const Raster& raster, int rows) {
  return raster.stride() * static_cast<std::size_t>(rows);
}

Raster decodeWhole(const PngFile& file) {
  Raster raster = measurePng(file);
  if (raster.gap == 0) return decodeWithSpng(file);
  const std::vector<std::string_view> parts = file.chunks("IDAT");
  std::string joined;
  if (parts.size() != 1) {
    joined.reserve(file.bytes().size());
    for (const std::string_view part : parts) joined += part;
  }
  raster.bytes.resize(bytesOfRows(raster, raster.height));
  const bool sound = unpackAny(parts.size() == 1 ? parts[0] : joined, raster.bytes) &&
                     unfilterRows(raster.bytes, 0, raster.stride(), raster.pixelBytes());
  return sound ? std::move(raster) : decodeWithSpng(file);
}
}  // namespace

/// It has a gap only if the file's rows are a raster's, each after its filter's number.
Raster measurePng(const PngFile& file) {
  const Header header = readHeader(file);
  const bool alpha = header.colourType == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
  const bool opaque = header.colourType == SPNG_COLOR_TYPE_TRUECOLOR && file.chunks("tRNS").empty();
  const bool plain = header.depth == 8 && header.plainMethods && (alpha || opaque);
  return {header.width, header.height, alpha ? Raster::Format::Rgba8 : Raster::Format::Rgb8, plain ? 1U : 0U};
}

PngRows::PngRows(const PngFile& file) : file_(file), raster_(measurePng(file)) {
  if (const std::vector<std::string_view> parts = file.chunks("IDAT"); parts.size() == 1 && raster_.gap != 0)
    quick_.emplace(parts[0], bytesOfRows(raster_, raster_.height));
}

void PngRows::readTo(int end) {
  end = std::min(end, raster_.height);
  if (end <= end_ || (quick_ && readQuicklyTo(end))) return;
  raster_ = decodeWhole(file_);
  end_ = raster_.height;
}

bool PngRows::readQuicklyTo(int end) {
  Buffer<std::uint8_t>& bytes = raster_.bytes;
  const int top = std::max(end_ - 1, 0);  // a row's filter needs the one above it
  bytes.erase(bytes.begin(),
              bytes.begin() + static_cast<std::ptrdiff_t>(bytesOfRows(raster_, top - raster_.top)));
  raster_.top = top;
  const std::size_t ready = bytesOfRows(raster_, std::exchange(end_, end) - top);
  const std::size_t wanted = bytesOfRows(raster_, end - top);
  if (bytes.empty()) bytes.reserve(wanted + raster_.stride() + QuickUnpacker::kStep);
  return (wanted <= bytes.size() || quick_->append(wanted - bytes.size(), bytes)) &&
         unfilterRows(std::span(bytes).first(wanted), ready, raster_.stride(), raster_.pixelBytes());
}

Raster decodePng(const PngFile& file) {
  PngRows rows(file);
  rows.readTo(rows.raster().height);
  return std::move(rows.raster());
}

Raster decodeWithSpng(const PngFile& file) {
  const Header header = readHeader(file);
  const bool deep = header.depth == 16;
  Raster raster{header.width, header.height, deep ? Raster::Format::Rgba16 : Raster::Format::Rgba8};
  raster.bytes.resize(bytesOfRows(raster, raster.height));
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
