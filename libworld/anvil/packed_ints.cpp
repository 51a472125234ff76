#include "libworld/anvil/packed_ints.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "libsurvey/vectorised.h"
#include "libworld/anvil/big_endian.h"
#include "libworld/anvil/damaged_data.h"

namespace seam {
namespace {
constexpr unsigned kMostBits = 16;
using Layer = std::span<std::uint16_t, 256>;

std::uint64_t longAt(const char* longs, std::size_t index) {
  return loadBigEndian<std::uint64_t>(longs + index * 8);
}

std::uint16_t lowBits(std::uint64_t word, unsigned bits) {
  return static_cast<std::uint16_t>(word & ((1U << bits) - 1));
}

std::uint16_t straddlingAt(const char* longs, unsigned bits, std::size_t position) {
  const std::size_t index = position * bits / 64;
  const std::size_t shift = position * bits % 64;
  std::uint64_t word = longAt(longs, index) >> shift;
  if (shift + bits > 64) word |= longAt(longs, index + 1) << (64 - shift);
  return lowBits(word, bits);
}

template <unsigned Bits>
void unpackPadded(const char* longs, std::size_t first, Layer indices) {
  constexpr std::size_t kPerLong = 64 / Bits;
  std::array<std::uint16_t, Layer::extent + 2 * kPerLong> whole;
  std::uint16_t* out = whole.data();
  for (std::size_t index = first / kPerLong; index * kPerLong < first + Layer::extent; ++index) {
    const std::uint64_t word = longAt(longs, index);
    for (unsigned i = 0; i < kPerLong; ++i) *out++ = lowBits(word >> (i * Bits), Bits);
  }
  std::copy_n(&whole[first % kPerLong], Layer::extent, indices.begin());
}

/// The usual width, in a form that runs in vectors.
template <>
void unpackPadded<4>(const char* longs, std::size_t first, Layer indices) {
  std::array<std::uint64_t, Layer::extent / 16> words;
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = longAt(longs, first / 16 + i);
  const auto pairs = std::bit_cast<std::array<std::uint8_t, Layer::extent / 2>>(words);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    indices[2 * i] = pairs[i] & 15;
    indices[2 * i + 1] = pairs[i] >> 4;
  }
}

/// Every bit that is set when `gaps` is added to the `values` of any long, or to those `bits` further up.
std::uint64_t joinedSums(std::string_view longs, unsigned bits, std::uint64_t values, std::uint64_t gaps) {
  std::uint64_t sums = 0;
  for (std::size_t index = 0; index < longs.size() / 8; ++index) {
    const std::uint64_t word = longAt(longs.data(), index);
    sums |= ((word & values) + gaps) | ((word >> bits & values) + gaps);
  }
  return sums;
}

constexpr auto kUnpackers = []<unsigned... Less>(std::integer_sequence<unsigned, Less...>) {
  return std::array{&unpackPadded<Less + 1>...};
}(std::make_integer_sequence<unsigned, kMostBits>());

template <unsigned Bits>
void packPadded(std::span<const std::uint16_t> indices, std::uint64_t* longs) {
  constexpr std::size_t kPerLong = 64 / Bits;
  const auto joined = [&](std::size_t first, std::size_t count) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < count; ++i) word |= std::uint64_t{indices[first + i]} << (i * Bits);
    return word;
  };
  std::size_t first = 0;
  for (; first + kPerLong <= indices.size(); first += kPerLong) *longs++ = joined(first, kPerLong);
  if (first < indices.size()) *longs = joined(first, indices.size() - first);
}

constexpr auto kPackers = []<unsigned... Less>(std::integer_sequence<unsigned, Less...>) {
  return std::array{&packPadded<Less + 1>...};
}(std::make_integer_sequence<unsigned, kMostBits>());
}  // namespace

PackedInts::PackedInts(std::string_view longs, std::size_t count, std::size_t paletteSize, int leastBits,
                       Packing packing)
    : longs_(longs.data()), bytes_(longs.size()), paletteSize_(paletteSize) {
  if (paletteSize == 1) return;
  // Editors may leave the indices wider than the palette needs, so their length has the last word.
  bits_ = std::max(static_cast<unsigned>(leastBits), static_cast<unsigned>(std::bit_width(paletteSize - 1)));
  for (; bits_ <= kMostBits; ++bits_) {
    perLong_ = 64 / bits_;
    reciprocal_ = UINT32_MAX / perLong_ + 1;
    straddles_ = packing == Packing::Straddling && 64 % bits_ != 0;
    const auto padded = (static_cast<unsigned>(count) + perLong_ - 1) / perLong_;
    if (longs.size() / 8 == (straddles_ ? count * bits_ / 64 : padded)) return;
  }
  throw DamagedData("a section's data does not fit its palette");
}

void PackedInts::check(std::uint16_t index) const {
  if (index >= paletteSize_) throw DamagedData("a section points past its palette");
}

std::uint16_t PackedInts::operator[](std::size_t position) const {
  if (bits_ == 0) return 0;
  const std::size_t word = position * reciprocal_ >> 32;
  const std::uint16_t index =
      straddles_ ? straddlingAt(longs_, bits_, position)
                 : lowBits(longAt(longs_, word) >> ((position - word * perLong_) * bits_), bits_);
  check(index);
  return index;
}

void PackedInts::unpack(std::size_t first, Layer indices) const {
  if (bits_ == 0) {
    std::ranges::fill(indices, 0);
  } else if (straddles_) {
    for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = straddlingAt(longs_, bits_, first + i);
  } else {
    kUnpackers[bits_ - 1](longs_, first, indices);
  }
  std::uint16_t largest = 0;
  for (const std::uint16_t index : indices) largest = std::max(largest, index);
  check(largest);
}

void PackedInts::checkAll(std::size_t count) const {
  if (bits_ == 0 || paletteSize_ >> bits_ != 0) return;
  // Adding the gap up to 2^bits carries out of just those indices that are too large. Every other one is
  // tested at a time, so that each carry has room. Only a hit, which may lie in the padding, is unpacked.
  std::uint64_t lanes = 0;
  for (unsigned i = 0; i < perLong_; i += 2) lanes |= std::uint64_t{1} << (i * bits_);
  const std::uint64_t values = lanes * ((1U << bits_) - 1);
  const std::uint64_t gaps = lanes * ((1U << bits_) - paletteSize_);
  std::uint64_t sums = 0;
  vectorised([&] { sums = joinedSums({longs_, bytes_}, bits_, values, gaps); });
  if (!straddles_ && (sums & lanes << bits_) == 0) return;
  std::array<std::uint16_t, Layer::extent> indices;
  for (std::size_t first = 0; first < count; first += indices.size()) unpack(first, indices);
}

PackedInts PackedInts::copiedTo(std::string& longs) const {
  longs = std::string_view(longs_, bytes_);
  PackedInts copy = *this;
  copy.longs_ = longs.data();
  return copy;
}

void appendPackedInts(std::span<const std::uint16_t> indices, unsigned bits, PackedInts::Packing packing,
                      std::string& out) {
  const std::size_t perLong = 64 / bits;
  const bool straddles = packing == PackedInts::Packing::Straddling && 64 % bits != 0;
  std::vector<std::uint64_t> longs(straddles ? (indices.size() * bits + 63) / 64
                                             : (indices.size() + perLong - 1) / perLong);
  if (straddles) {
    for (std::size_t i = 0; i < indices.size(); ++i) {
      const std::size_t shift = i * bits % 64;
      longs[i * bits / 64] |= std::uint64_t{indices[i]} << shift;
      if (shift + bits > 64) longs[i * bits / 64 + 1] |= std::uint64_t{indices[i]} >> (64 - shift);
    }
  } else {
    kPackers[bits - 1](indices, longs.data());
  }
  for (std::uint64_t& word : longs) word = std::byteswap(word);
  const std::uint32_t count = std::byteswap(static_cast<std::uint32_t>(longs.size()));
  out.append(reinterpret_cast<const char*>(&count), sizeof count);
  out.append(reinterpret_cast<const char*>(longs.data()), longs.size() * sizeof(std::uint64_t));
}
}  // namespace seam
