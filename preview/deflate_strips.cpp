// libdeflate writes only whole streams, so threads cannot share one. But a short strip comes out as a single
// block, and a block can be reopened: clear its "last" bit, and pad it to a byte with an empty stored block.
// The formats are RFC 1950 (zlib) and RFC 1951 (DEFLATE).
#include "preview/deflate_strips.h"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <new>
#include <numeric>
#include <optional>
#include <vector>

namespace seam {
namespace {
using Bytes = std::span<std::uint8_t>;
using ConstBytes = std::span<const std::uint8_t>;

constexpr std::size_t kStrip = 32 << 10;
constexpr std::size_t kStripRoom = kStrip + 256;
constexpr std::size_t kTask = 8 * kStrip;
constexpr std::size_t kTaskRoom = 8 * kStripRoom;
constexpr std::array<std::uint8_t, 2> kZlibHeader{0x78, 0x01};

auto makeCompressor(int level) {
  std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  return compressor;
}

class BitReader {
 public:
  explicit BitReader(ConstBytes bytes) : bytes_(bytes) {}

  unsigned read(unsigned count) {
    unsigned value = 0;
    for (unsigned bit = 0; bit < count; ++bit, ++at_) value |= (bytes_[at_ / 8] >> at_ % 8 & 1U) << bit;
    return value;
  }

 private:
  ConstBytes bytes_;
  std::size_t at_ = 0;
};

/// The canonical Huffman code of a symbol, given every symbol's length in bits.
unsigned codeOf(ConstBytes lengths, std::size_t symbol) {
  unsigned code = 0;
  for (std::size_t other = 0; other < lengths.size(); ++other) {
    const bool earlier = std::pair(lengths[other], other) < std::pair(lengths[symbol], symbol);
    if (earlier && lengths[other] > 0) code += 1U << (lengths[symbol] - lengths[other]);
  }
  return code;
}

/// From the header of a block with its own codes, the length of each literal's and match length's code.
std::vector<std::uint8_t> readCodeLengths(BitReader& bits) {
  constexpr std::array<std::size_t, 19> kOrder{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                               11, 4,  12, 3, 13, 2, 14, 1, 15};
  const std::size_t count = 257 + bits.read(5);
  bits.read(5);  // how many distance codes follow
  std::array<std::uint8_t, kOrder.size()> precode{};
  for (std::size_t i = 0, listed = 4 + bits.read(4); i < listed; ++i) {
    precode[kOrder[i]] = static_cast<std::uint8_t>(bits.read(3));
  }
  std::array<std::uint8_t, 256> symbolOf{};  // plus one, by its code behind a leading 1
  for (std::uint8_t symbol = 0; symbol < kOrder.size(); ++symbol) {
    if (precode[symbol] > 0) symbolOf[1U << precode[symbol] | codeOf(precode, symbol)] = symbol + 1;
  }
  std::vector<std::uint8_t> lengths;
  while (lengths.size() < count) {
    unsigned code = 1;
    while (symbolOf[code] == 0) code = 2 * code + bits.read(1);
    const std::uint8_t symbol = symbolOf[code] - 1;
    if (symbol < 16) {
      lengths.push_back(symbol);
    } else if (symbol == 16) {
      lengths.insert(lengths.end(), 3 + bits.read(2), std::uint8_t{lengths.back()});
    } else {
      lengths.insert(lengths.end(), symbol == 17 ? 3 + bits.read(3) : 11 + bits.read(7), 0);
    }
  }
  lengths.resize(count);
  return lengths;
}

/// Where the stream ends, in bits, if it is one block and that can be told without inflating it.
std::optional<std::size_t> endOfOnlyBlock(ConstBytes stream) {
  constexpr unsigned kStored = 0;
  constexpr unsigned kOwnCodes = 2;
  constexpr std::size_t kEndOfBlock = 256;
  BitReader bits(stream);
  const bool last = bits.read(1) == 1;
  const unsigned type = bits.read(2);
  if (last && type == kStored) return 8 * stream.size();
  if (!last || type != kOwnCodes) return std::nullopt;
  // The padding is zeros, so the stream's last 1 is the last 1 of its closing code.
  const unsigned closing = codeOf(readCodeLengths(bits), kEndOfBlock);
  if (closing == 0) return std::nullopt;
  std::size_t used = stream.size();
  while (stream[used - 1] == 0) --used;
  return 8 * used - static_cast<std::size_t>(std::countl_zero(stream[used - 1]) - std::countr_zero(closing));
}

/// Lets more follow the stream of `size` bytes in `room`, and returns its new size.
std::optional<std::size_t> reopen(Bytes room, std::size_t size) {
  constexpr std::size_t kBlockHeaderBits = 3;
  const std::optional<std::size_t> end = endOfOnlyBlock(room.first(size));
  if (!end) return std::nullopt;
  room[0] &= 0xFE;
  if (*end + kBlockHeaderBits > 8 * size) room[size++] = 0;
  for (const std::uint8_t byte : std::array<std::uint8_t, 4>{0, 0, 0xFF, 0xFF}) room[size++] = byte;
  return size;
}

std::optional<std::size_t> packStrips(ConstBytes data, Bytes out, bool last) {
  const auto compressor = makeCompressor(1);
  std::size_t size = 0;
  for (std::size_t at = 0; at < data.size(); at += kStrip) {
    constexpr std::size_t kRoomToReopen = 5;
    const std::size_t packed =
        libdeflate_deflate_compress(compressor.get(), &data[at], std::min(kStrip, data.size() - at),
                                    &out[size], kStripRoom - kRoomToReopen);
    if (packed == 0) return std::nullopt;
    const auto strip = last && at + kStrip >= data.size() ? packed : reopen(out.subspan(size), packed);
    if (!strip) return std::nullopt;
    size += *strip;
  }
  return size;
}

/// The checksum of two runs of bytes, from that of each.
std::uint32_t joinAdler(std::uint32_t first, std::uint32_t second, std::uint64_t secondSize) {
  constexpr std::uint64_t kModulus = 65521;
  const std::uint64_t carried = (first & 0xFFFF) + kModulus - 1;  // each run's sum starts at 1
  const std::uint64_t sum = ((second & 0xFFFF) + carried) % kModulus;
  const std::uint64_t sumOfSums = ((first >> 16) + (second >> 16) + secondSize * carried) % kModulus;
  return static_cast<std::uint32_t>(sumOfSums << 16 | sum);
}
}  // namespace

std::size_t zlibBound(std::size_t size) {
  return std::max((size / kTask + 1) * kTaskRoom + 8, libdeflate_zlib_compress_bound(nullptr, size));
}

std::size_t packZlibSmall(ConstBytes data, Bytes out) {
  return libdeflate_zlib_compress(makeCompressor(7).get(), data.data(), data.size(), out.data(), out.size());
}

std::size_t packZlib(ConstBytes data, Bytes out, const Workers& workers) {
  struct Part {
    ConstBytes data;
    Bytes room;
    std::optional<std::size_t> size;
    std::uint32_t adler = 0;
  };
  std::vector<Part> parts((data.size() + kTask - 1) / kTask);
  workers.parallelFor(parts.size(), [&](std::size_t index) {
    Part& part = parts[index];
    part.data = data.subspan(index * kTask, std::min(kTask, data.size() - index * kTask));
    part.room = out.subspan(kZlibHeader.size() + index * kTaskRoom, kTaskRoom);
    part.size = packStrips(part.data, part.room, index + 1 == parts.size());
    part.adler = libdeflate_adler32(1, part.data.data(), part.data.size());
  });
  if (parts.empty() || !std::ranges::all_of(parts, [](const Part& part) { return part.size.has_value(); })) {
    return packZlibSmall(data, out);
  }
  std::ranges::copy(kZlibHeader, out.begin());
  std::size_t size = kZlibHeader.size();
  std::uint32_t adler = 1;
  for (const Part& part : parts) {
    std::memmove(&out[size], part.room.data(), *part.size);
    size += *part.size;
    adler = joinAdler(adler, part.adler, part.data.size());
  }
  for (int shift = 24; shift >= 0; shift -= 8) out[size++] = static_cast<std::uint8_t>(adler >> shift);
  return size;
}
}  // namespace seam
