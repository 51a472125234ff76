// Deflating is the largest part of a job, so it is done for speed. The chunks take a few more sectors than at
// the game's level 6, until it next saves them.
#include "libworld/anvil/compressor.h"

#include <libdeflate.h>
#ifdef SEAM_HAS_ISAL
#include <isa-l/igzip_lib.h>
#endif

#include <array>
#include <new>
#include <span>
#include <stdexcept>

namespace seam {
/// Its call returns the size of the stream, or 0 if there is none.
#ifdef SEAM_HAS_ISAL
class Compressor::Deflater {
 public:
  std::size_t operator()(std::string_view plain, std::span<std::uint8_t> packed) {
    isal_deflate_stateless_init(&stream_);
    stream_.level = 1;
    stream_.level_buf = tables_.data();
    stream_.level_buf_size = static_cast<std::uint32_t>(tables_.size());
    stream_.gzip_flag = IGZIP_ZLIB;
    stream_.end_of_stream = 1;
    stream_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(plain.data()));  // it only reads
    stream_.avail_in = static_cast<std::uint32_t>(plain.size());
    stream_.next_out = packed.data();
    stream_.avail_out = static_cast<std::uint32_t>(packed.size());
    return isal_deflate_stateless(&stream_) == COMP_OK ? stream_.total_out : 0;
  }

 private:
  isal_zstream stream_{};
  std::array<std::uint8_t, ISAL_DEF_LVL1_SMALL> tables_{};
};
#else
class Compressor::Deflater {
 public:
  Deflater() {
    if (!deflater_) throw std::bad_alloc();
  }

  std::size_t operator()(std::string_view plain, std::span<std::uint8_t> packed) {
    return libdeflate_zlib_compress(deflater_.get(), plain.data(), plain.size(), packed.data(),
                                    packed.size());
  }

 private:
  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater_{
      libdeflate_alloc_compressor(1), libdeflate_free_compressor};
};
#endif

Compressor::Compressor() : deflater_(std::make_unique<Deflater>()) {}
Compressor::Compressor(Compressor&& other) noexcept = default;
Compressor::~Compressor() = default;

ChunkRecord Compressor::operator()(std::string_view nbt) {
  const std::size_t bound = libdeflate_zlib_compress_bound(nullptr, nbt.size());
  if (packed_.size() < bound) packed_.resize(2 * bound);
  const std::size_t size = (*deflater_)(nbt, packed_);
  if (size == 0) throw std::runtime_error("a chunk could not be compressed");
  return {Compression::Zlib, std::string(reinterpret_cast<const char*>(packed_.data()), size)};
}
}  // namespace seam
