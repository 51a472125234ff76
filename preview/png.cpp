#include "preview/png.h"

#include <libdeflate.h>

#include <cstdlib>
#include <memory>
#include <new>

#include "libsurvey/files.h"

namespace {
unsigned char* compressForStb(unsigned char* data, int size, int* packedSize, int /*quality*/) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const auto count = static_cast<std::size_t>(size);
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), count);
  auto* packed = static_cast<unsigned char*>(std::malloc(room));
  if (packed)
    *packedSize = static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, count, packed, room));
  return packed;
}
}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compressForStb
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, static_cast<std::size_t>(size))
#include <stb_image_write.h>

namespace seam {
namespace {
void appendBigEndian(std::string& file, std::size_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) file += static_cast<char>(value >> shift);
}

void appendChunk(std::string& file, const PngChunk& chunk) {
  appendBigEndian(file, chunk.data.size());
  const std::size_t start = file.size();
  file.append(chunk.type).append(chunk.data);
  appendBigEndian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}
}  // namespace

std::string encodePng(const Image& image, const Workers& /*workers*/, std::span<const PngChunk> chunks) {
  [[maybe_unused]] static const int kFilter = stbi_write_force_png_filter = 0;
  int size = 0;
  const std::unique_ptr<unsigned char, decltype(&std::free)> bytes(
      stbi_write_png_to_mem(&image.pixels().front().r, 0, image.width(), image.height(), 3, &size),
      std::free);
  if (!bytes) throw std::bad_alloc();
  const std::string_view plain(reinterpret_cast<const char*>(bytes.get()), static_cast<std::size_t>(size));
  constexpr std::size_t kAfterHeader = 33;
  std::string file(plain.substr(0, kAfterHeader));
  for (const PngChunk& chunk : chunks) appendChunk(file, chunk);
  return file.append(plain.substr(kAfterHeader));
}

void writePng(const std::filesystem::path& path, const Image& image, const Workers& workers,
              std::span<const PngChunk> chunks) {
  writeFile(path, encodePng(image, workers, chunks));
}
}  // namespace seam
