// Deflating is the largest part of a job, so it is done for speed. The chunks take a few more sectors than at
// the game's level 6, until it next saves them.
#include "libworld/anvil/compressor.h"

#ifdef SEAM_HAS_ISAL
#include <isa-l/igzip_lib.h>
#else
#include <libdeflate.h>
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
    isal_deflate_init(&stream_);
    stream_.level = 1;
    stream_.level_buf = tables_.data();
    stream_.level_buf_size = static_cast<std::uint32_t>(tables_.size());
    stream_.gzip_flag = IGZIP_ZLIB;
    stream_.next_out = packed.data();
    stream_.avail_out = static_cast<std::uint32_t>(packed.size());
    // When ISA-L's fast loop starts a stream, it hashes the stream's address in place of the third byte, so
    // the output can differ from run to run. A head too short for that loop starts the stream without it.
    const std::string_view head = plain.substr(0, kHeadBytes);
    if (!feed(head, SYNC_FLUSH)) return 0;
    stream_.end_of_stream = 1;
    if (!feed(plain.substr(head.size()), NO_FLUSH)) return 0;
    return stream_.internal_state.state == ZSTATE_END ? stream_.total_out : 0;
  }

 private:
  static constexpr std::size_t kHeadBytes = 16;

  bool feed(std::string_view piece, std::uint16_t flush) {
    stream_.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(piece.data()));  // it only reads
    stream_.avail_in = static_cast<std::uint32_t>(piece.size());
    stream_.flush = flush;
    return isal_deflate(&stream_) == COMP_OK && stream_.avail_in == 0;
  }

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
  const std::size_t ample = 2 * nbt.size() + 1024;  // so that the room never sways what ISA-L writes
  if (packed_.size() < ample) packed_.resize(ample);
  const std::size_t size = (*deflater_)(nbt, packed_);
  if (size == 0) throw std::runtime_error("a chunk could not be compressed");
  return {Compression::Zlib, std::string(reinterpret_cast<const char*>(packed_.data()), size)};
}
}  // namespace seam
