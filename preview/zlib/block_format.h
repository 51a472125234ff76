// The one shape of DEFLATE block (RFC 1951) that our quick PNG files hold. Any decoder reads it.
//
// Shaded relief hardly ever repeats itself, so the search for matches, which is nearly all of a library's
// time, gains almost nothing. These blocks match only a pixel that goes on repeating, and Huffman-code the
// rest. Each starts on a whole byte and needs no other, so that many can be packed, or unpacked, at once.
#pragma once
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace seam::block {
static_assert(std::endian::native == std::endian::little);

inline constexpr std::size_t kPlainBytes = 64 << 10;  // of every block but the last
inline constexpr std::size_t kPixel = 3;              // the distance of every match
inline constexpr std::size_t kWord = 8;               // the length of every match is a multiple of it
inline constexpr std::size_t kLongestMatch = 256;
inline constexpr std::size_t kEnd =
    256;  // the symbols below it are literals; those above, lengths of matches
inline constexpr std::size_t kSymbols = 285;
inline constexpr unsigned kLongestCode =
    12;  // four fit in a word, and a table of them all in the nearest cache

/// Bits in the order in which they are sent, from the lowest.
struct Code {
  std::uint64_t bits = 0;
  unsigned length = 0;

  friend constexpr Code operator+(Code a, Code b) {
    return {a.bits | b.bits << a.length, a.length + b.length};
  }
};

/// A Huffman code is sent from its highest bit.
[[nodiscard]] constexpr Code reversed(std::uint64_t code, unsigned length) {
  code = (code & 0x5555) << 1 | (code >> 1 & 0x5555);
  code = (code & 0x3333) << 2 | (code >> 2 & 0x3333);
  code = (code & 0x0F0F) << 4 | (code >> 4 & 0x0F0F);
  return {((code & 0xFF) << 8 | code >> 8) >> (16 - length), length};
}

/// A block is: one bit for "last", kOpening, each symbol's length as reversed(length, 4), kDistances, the
/// data and kEnd. Then, unless it is the last, kEmptyBlock, zeros to a whole byte, and kEmptySize.
inline constexpr std::array kOpening{
    Code{2, 2} + Code{kSymbols - 257, 5} + Code{kPixel - 1, 5} + Code{15, 4} +
        Code{0, 9},                    // own codes; how many
    Code{0'4444'4444'4444'4444, 48}};  // each length from 0 to 15 takes four bits
/// Distances 2 and 3 get a bit each, as some decoders refuse a lone code.
inline constexpr Code kDistances = reversed(0, 4) + reversed(1, 4) + reversed(1, 4);
inline constexpr Code kPixelBack{1, 1};
inline constexpr Code kEmptyBlock{0, 3};
inline constexpr Code kEmptySize{0xFFFF'0000, 32};

using Lengths = std::array<std::uint8_t, kSymbols>;
using Codes = std::array<Code, kSymbols>;

/// Each length must be from 1 to kLongestCode.
[[nodiscard]] inline Codes canonicalCodes(const Lengths& lengths) {
  std::array<unsigned, kLongestCode + 2> next{};
  for (const std::uint8_t length : lengths) ++next[length + 1U];
  for (std::size_t length = 1; length <= kLongestCode; ++length)
    next[length] = 2 * (next[length] + next[length - 1]);
  Codes codes;
  std::ranges::transform(lengths, codes.begin(),
                         [&](std::uint8_t length) { return reversed(next[length]++, length); });
  return codes;
}
}  // namespace seam::block
