#include "libworld/anvil/compressor.h"

#include <libdeflate.h>

#include <new>

namespace seam {
namespace {
// Twice as fast as the game's level 6, for a twentieth more sectors until the game next saves the chunk.
constexpr int kDeflateLevel = 1;
}  // namespace

Compressor::Compressor() : deflater_(libdeflate_alloc_compressor(kDeflateLevel), libdeflate_free_compressor) {
  if (!deflater_) throw std::bad_alloc();
}

ChunkRecord Compressor::operator()(std::string_view nbt) {
  const std::size_t bound = libdeflate_zlib_compress_bound(deflater_.get(), nbt.size());
  if (packed_.size() < bound) packed_.resize(2 * bound);
  const std::size_t size =
      libdeflate_zlib_compress(deflater_.get(), nbt.data(), nbt.size(), packed_.data(), packed_.size());
  return {Compression::Zlib, std::string(packed_.data(), size)};
}
}  // namespace seam
