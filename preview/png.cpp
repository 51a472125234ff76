#include "preview/png.h"

#include <libdeflate.h>

#include <list>

#include "libsurvey/files.h"
#include "preview/zlib/zlib_stream.h"

namespace seam {
namespace {
/// One call of stb, whose hooks take no argument of ours. It owns whatever stb allocates.
class Encoding {
 public:
  Encoding(Packing packing, const Workers& workers) : packing_(packing), workers_(workers) {
    current() = this;
  }
  Encoding(const Encoding&) = delete;
  Encoding& operator=(const Encoding&) = delete;
  ~Encoding() { current() = nullptr; }

  static Encoding*& current() {
    thread_local Encoding* encoding = nullptr;
    return encoding;
  }

  std::uint8_t* allocate(std::size_t size) { return blocks_.emplace_back(size).data(); }
  void release(const void* block) {
    blocks_.remove_if([&](const Buffer<std::uint8_t>& held) { return held.data() == block; });
  }
  std::uint8_t* compress(const std::uint8_t* data, std::size_t size, int& packedSize) {
    Buffer<std::uint8_t>& packed = blocks_.emplace_back(
        packing_ == Packing::Quick ? packQuickly({data, size}, workers_) : packTightly({data, size}));
    packedSize = static_cast<int>(packed.size());
    return packed.data();
  }

 private:
  Packing packing_;
  const Workers& workers_;
  std::list<Buffer<std::uint8_t>> blocks_;
};
}  // namespace
}  // namespace seam

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC(size) seam::Encoding::current()->allocate(size)
#define STBIW_FREE(block) seam::Encoding::current()->release(block)
#define STBIW_REALLOC(block, size) nullptr  // only stb's own compressor grows a block
#define STBIW_ZLIB_COMPRESS(data, size, packedSize, quality) \
  seam::Encoding::current()->compress(data, size, *(packedSize))
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#include <stb_image_write.h>

namespace seam {
namespace {
std::string chunkBytes(std::span<const PngChunk> chunks) {
  std::string bytes;
  for (const PngChunk& chunk : chunks) {
    appendBigEndian(bytes, static_cast<std::uint32_t>(chunk.data.size()));
    const std::size_t start = bytes.size();
    bytes.append(chunk.type).append(chunk.data);
    appendBigEndian(bytes, libdeflate_crc32(0, &bytes[start], bytes.size() - start));
  }
  return bytes;
}

/// Gives the file to `append` piece by piece.
template <class Append>
void encode(const Image& image, const Workers& workers, std::span<const PngChunk> chunks, Packing packing,
            Append append) {
  // Each row less the one above: it packs as well as any filter, and is the quickest both ways.
  [[maybe_unused]] static const int kUpFilter = stbi_write_force_png_filter = 2;
  Encoding encoding(packing, workers);
  int size = 0;
  const std::uint8_t* bytes =
      stbi_write_png_to_mem(reinterpret_cast<const std::uint8_t*>(image.pixels().data()), 0, image.width(),
                            image.height(), sizeof(Rgb), &size);
  const std::string_view plain(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size));
  constexpr std::size_t kAfterHeader = 33;
  append(plain.substr(0, kAfterHeader));
  append(chunkBytes(chunks));
  append(plain.substr(kAfterHeader));
}
}  // namespace

void appendBigEndian(std::string& bytes, std::uint32_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(value >> shift);
}

std::string encodePng(const Image& image, const Workers& workers, std::span<const PngChunk> chunks,
                      Packing packing) {
  std::string file;
  encode(image, workers, chunks, packing, [&](std::string_view piece) { file += piece; });
  return file;
}

void writePng(const std::filesystem::path& path, const Image& image, const Workers& workers,
              std::span<const PngChunk> chunks) {
  OutputFile file(path);
  encode(image, workers, chunks, Packing::Quick, [&](std::string_view piece) { file.append(piece); });
  file.commit();
}
}  // namespace seam
