#include "libworld/anvil/decompressor.h"

#include <fmt/core.h>
#include <libdeflate.h>
#include <lz4.h>

#include <bit>

#include "libsurvey/files.h"
#include "libworld/anvil/big_endian.h"
#include "libworld/anvil/damaged_data.h"
#include "libworld/anvil/lz4_blocks.h"

namespace seam {
namespace {
constexpr std::size_t kUsualChunkBytes = std::size_t{256} << 10;

/// Some editors write a length that is one byte short, and the game never reads that far.
bool inflateWithClippedChecksum(libdeflate_decompressor* inflater, std::string_view packed,
                                Buffer<char>& plain, std::size_t& size) {
  constexpr std::size_t kHeader = 2;
  constexpr std::size_t kChecksum = 4;
  if (packed.size() <= kHeader) return false;
  packed.remove_prefix(kHeader);
  std::size_t used = 0;
  if (libdeflate_deflate_decompress_ex(inflater, packed.data(), packed.size(), plain.data(), plain.size(),
                                       &used, &size) != LIBDEFLATE_SUCCESS) {
    return false;
  }
  const std::uint32_t sum = std::byteswap(libdeflate_adler32(1, plain.data(), size));
  const std::string_view kept = packed.substr(used);
  return kept.size() < kChecksum && std::memcmp(&sum, kept.data(), kept.size()) == 0;
}
}  // namespace

Decompressor::Decompressor()
    : inflater_(libdeflate_alloc_decompressor(), libdeflate_free_decompressor), plain_(kUsualChunkBytes) {
  if (!inflater_) throw std::bad_alloc();
}

std::string_view Decompressor::operator()(Compression compression, std::string_view packed) {
  switch (compression) {
    case Compression::Gzip:
    case Compression::Zlib:
      return inflate(compression, packed);
    case Compression::None:
      return packed;
    case Compression::Lz4:
      return expandLz4Blocks(packed);
    case Compression::Custom:
      constexpr std::size_t kLongestName = 64;
      const std::size_t length = packed.size() < 2 ? 0 : loadBigEndian<std::uint16_t>(packed.data());
      std::string name(length == 0 ? "" : packed.substr(2, std::min(length, kLongestName)));
      std::erase_if(name, [](char letter) { return letter <= ' ' || letter > '~'; });
      throw DamagedData(fmt::format("it uses the custom compression \"{}\"", name));
  }
  throw DamagedData(fmt::format("it has the unknown compression id {}", static_cast<int>(compression)));
}

void Decompressor::grow() {
  if (plain_.size() >= kMostNbtBytes)
    throw DamagedData(fmt::format("it holds over {} MiB", kMostNbtBytes >> 20));
  plain_.resize(plain_.size() * 4);
}

std::string_view Decompressor::inflate(Compression compression, std::string_view packed) {
  const bool zlib = compression == Compression::Zlib;
  const auto run = zlib ? libdeflate_zlib_decompress : libdeflate_gzip_decompress;
  for (std::size_t size = 0;; grow()) {
    const libdeflate_result result =
        run(inflater_.get(), packed.data(), packed.size(), plain_.data(), plain_.size(), &size);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) continue;
    if (result == LIBDEFLATE_SUCCESS ||
        (zlib && inflateWithClippedChecksum(inflater_.get(), packed, plain_, size))) {
      return {plain_.data(), size};
    }
    throw DamagedData("it does not decompress");
  }
}

std::string_view Decompressor::expandLz4Blocks(std::string_view packed) {
  constexpr std::size_t kHeader = 21;
  const auto require = [](bool holds) {
    if (!holds) throw DamagedData("its LZ4 blocks do not decompress");
  };
  std::size_t size = 0;
  while (!packed.empty()) {
    require(packed.size() >= kHeader && packed.starts_with(lz4_blocks::kMagic));
    const bool stored = (packed[8] & 0xf0) == lz4_blocks::kStored;
    const std::size_t packedSize = loadLittleEndian<std::uint32_t>(&packed[9]);
    const std::size_t plainSize = loadLittleEndian<std::uint32_t>(&packed[13]);
    const auto checksum = loadLittleEndian<std::uint32_t>(&packed[17]);
    packed.remove_prefix(kHeader);
    if (plainSize == 0) break;
    require(packedSize <= packed.size() && plainSize <= kMostNbtBytes &&
            (!stored || packedSize == plainSize));
    while (size + plainSize > plain_.size()) grow();
    char* block = plain_.data() + size;
    const auto wanted = static_cast<int>(plainSize);
    if (stored) std::memcpy(block, packed.data(), plainSize);
    require(stored ||
            LZ4_decompress_safe(packed.data(), block, static_cast<int>(packedSize), wanted) == wanted);
    require(lz4_blocks::checksum({block, plainSize}) == checksum);
    packed.remove_prefix(packedSize);
    size += plainSize;
  }
  return {plain_.data(), size};
}

std::string readNbtFile(const std::filesystem::path& path) {
  const std::string bytes = readFile(path, kMostNbtBytes);
  return std::string(
      Decompressor()(bytes.starts_with("\x1f\x8b") ? Compression::Gzip : Compression::None, bytes));
}
}  // namespace seam
