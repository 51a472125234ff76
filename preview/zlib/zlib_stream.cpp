#include "preview/zlib/zlib_stream.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <new>
#include <vector>

#include "preview/png_file.h"
#include "preview/zlib/deflate_block.h"
#include "preview/zlib/inflate_blocks.h"

namespace seam {
namespace {
constexpr std::string_view kHeader = "\x78\x01";
constexpr std::size_t kChecksumBytes = 4;

/// The checksum of two runs of bytes, from that of each.
std::uint32_t joinAdler(std::uint32_t first, std::uint32_t second, std::uint64_t secondSize) {
  constexpr std::uint64_t kModulus = 65521;
  const std::uint64_t carried = (first & 0xFFFF) + kModulus - 1;  // each run's sum starts at 1
  const std::uint64_t sum = ((second & 0xFFFF) + carried) % kModulus;
  const std::uint64_t sumOfSums = ((first >> 16) + (second >> 16) + secondSize * carried) % kModulus;
  return static_cast<std::uint32_t>(sumOfSums << 16 | sum);
}

std::size_t blocksFor(std::size_t bytes) { return (bytes + block::kPlainBytes - 1) / block::kPlainBytes; }

struct Part {
  std::span<const std::uint8_t> plain;
  std::vector<std::uint8_t> packed;
  std::uint32_t adler = 0;
};
}  // namespace

Buffer<std::uint8_t> packQuickly(std::span<const std::uint8_t> rows, const Workers& workers) {
  std::vector<Part> parts(blocksFor(rows.size()));
  workers.parallelFor(parts.size(), [&](std::size_t index) {
    const std::size_t start = index * block::kPlainBytes;
    const auto plain = rows.subspan(start, std::min(block::kPlainBytes, rows.size() - start));
    parts[index] = {plain, block::deflate(plain, index + 1 == parts.size()),
                    libdeflate_adler32(1, plain.data(), plain.size())};
  });
  std::uint32_t adler = 1;
  std::size_t size = kHeader.size() + kChecksumBytes;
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

Buffer<std::uint8_t> packTightly(std::span<const std::uint8_t> rows, int level) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Buffer<std::uint8_t> stream(libdeflate_zlib_compress_bound(compressor.get(), rows.size()));
  stream.resize(
      libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), stream.data(), stream.size()));
  return stream;
}

const std::size_t QuickUnpacker::kStep = block::kLanes * block::kPlainBytes;

QuickUnpacker::QuickUnpacker(std::string_view stream, std::size_t size) : size_(size) {
  if (!stream.starts_with(kHeader) || stream.size() < kHeader.size() + kChecksumBytes) return;
  const std::size_t end = stream.size() - kChecksumBytes;
  blocks_ = block::split(stream.substr(kHeader.size(), end - kHeader.size()));
  storedAdler_ = bigEndianAt(stream, end);
}

bool QuickUnpacker::append(std::size_t count, Buffer<std::uint8_t>& rows) {
  if (blocks_.size() != blocksFor(size_)) return false;
  const auto run = std::span(blocks_).subspan(
      done_, std::min(blocks_.size() - done_, (count + kStep - 1) / kStep * block::kLanes));
  const std::size_t held = rows.size();
  rows.resize(held + std::min(run.size() * block::kPlainBytes, size_ - done_ * block::kPlainBytes));
  const std::span<std::uint8_t> added = std::span(rows).subspan(held);
  done_ += run.size();
  const bool ends = done_ == blocks_.size();
  if (!block::inflate(run, ends, added)) return false;
  adler_ = libdeflate_adler32(adler_, added.data(), added.size());
  return !ends || adler_ == storedAdler_;
}

bool unpackAny(std::string_view stream, std::span<std::uint8_t> rows) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  return libdeflate_zlib_decompress(inflater.get(), stream.data(), stream.size(), rows.data(), rows.size(),
                                    nullptr) == LIBDEFLATE_SUCCESS;
}
}  // namespace seam
