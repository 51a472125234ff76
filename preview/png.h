// Writing PNG files.
#pragma once
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "libsurvey/workers.h"
#include "preview/image.h"

namespace seam {
inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

/// Data that a PNG file carries beside its pixels.
struct PngChunk {
  std::string type;  // four letters
  std::string data;
};

enum class Packing : std::uint8_t {
  Quick,
  Small,  // several times slower; for files that are kept
};

/// Adds four bytes, highest first.
void appendBigEndian(std::string& bytes, std::uint32_t value);

/// The bytes of an 8-bit RGB file, the same on any thread count. The picture must not be empty.
[[nodiscard]] std::string encodePng(const Image& image, const Workers& workers,
                                    std::span<const PngChunk> chunks = {}, Packing packing = Packing::Quick);

/// Writes that file whole or not at all. Throws InputError.
void writePng(const std::filesystem::path& path, const Image& image, const Workers& workers,
              std::span<const PngChunk> chunks = {});
}  // namespace seam
