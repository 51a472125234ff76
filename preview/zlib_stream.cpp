#include "preview/zlib_stream.h"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <vector>

#include "preview/deflate_block.h"

namespace seam {
namespace {
/// The checksum of two runs of bytes, from that of each.
std::uint32_t joinAdler(std::uint32_t first, std::uint32_t second, std::uint64_t secondSize) {
  constexpr std::uint64_t kModulus = 65521;
  const std::uint64_t carried = (first & 0xFFFF) + kModulus - 1;  // each run's sum starts at 1
  const std::uint64_t sum = ((second & 0xFFFF) + carried) % kModulus;
  const std::uint64_t sumOfSums = ((first >> 16) + (second >> 16) + secondSize * carried) % kModulus;
  return static_cast<std::uint32_t>(sumOfSums << 16 | sum);
}

struct Part {
  std::span<const std::uint8_t> plain;
  std::vector<std::uint8_t> packed;
  std::uint32_t adler = 0;
};
}  // namespace

Buffer<std::uint8_t> packQuickly(std::span<const std::uint8_t> rows, const Workers& workers) {
  std::vector<Part> parts((rows.size() + kMostBlockBytes - 1) / kMostBlockBytes);
  workers.parallelFor(parts.size(), [&](std::size_t index) {
    const std::size_t start = index * kMostBlockBytes;
    const auto plain = rows.subspan(start, std::min(kMostBlockBytes, rows.size() - start));
    parts[index] = {plain, deflateBlock(plain, index + 1 == parts.size()),
                    libdeflate_adler32(1, plain.data(), plain.size())};
  });
  constexpr std::array<std::uint8_t, 2> kHeader{0x78, 0x01};
  std::uint32_t adler = 1;
  std::size_t size = kHeader.size() + sizeof adler;
  for (const Part& part : parts) size += part.packed.size();
  Buffer<std::uint8_t> stream(size);
  std::uint8_t* out = std::ranges::copy(kHeader, stream.data()).out;
  for (const Part& part : parts) {
    out = std::ranges::copy(part.packed, out).out;
    adler = joinAdler(adler, part.adler, part.plain.size());
  }
  for (int shift = 24; shift >= 0; shift -= 8) *out++ = static_cast<std::uint8_t>(adler >> shift);
  return stream;
}

Buffer<std::uint8_t> packTightly(std::span<const std::uint8_t> rows) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(7), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Buffer<std::uint8_t> stream(libdeflate_zlib_compress_bound(compressor.get(), rows.size()));
  stream.resize(
      libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), stream.data(), stream.size()));
  return stream;
}
}  // namespace seam
