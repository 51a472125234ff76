#include "preview/zlib/deflate_block.h"

#include <cstring>
#include <numeric>

namespace seam::block {
namespace {
using Counts = std::array<std::uint32_t, kSymbols>;

/// Huffman's algorithm with two queues (van Leeuwen, 1976). No symbol counts as rarer than `least`.
Lengths huffmanLengths(const Counts& counts, std::uint32_t least) {
  constexpr std::size_t kNodes = 2 * kSymbols - 1;
  constexpr unsigned kSymbolBits = 9;
  std::array<std::uint32_t, kSymbols> leaves{};
  for (std::uint32_t symbol = 0; symbol < kSymbols; ++symbol)
    leaves[symbol] = std::max(counts[symbol], least) << kSymbolBits | symbol;
  std::ranges::sort(leaves);
  std::array<std::uint32_t, kNodes> weights{};
  std::array<std::size_t, kNodes> parents{};
  std::ranges::transform(leaves, weights.begin(), [](std::uint32_t leaf) { return leaf >> kSymbolBits; });
  for (std::size_t leaf = 0, branch = kSymbols, node = kSymbols; node < kNodes; ++node) {
    for (int child = 0; child < 2; ++child) {
      const bool takeLeaf = leaf < kSymbols && (branch == node || weights[leaf] <= weights[branch]);
      const std::size_t lightest = takeLeaf ? leaf++ : branch++;
      weights[node] += weights[lightest];
      parents[lightest] = node;
    }
  }
  std::array<std::uint8_t, kNodes> depths{};
  for (std::size_t node = kNodes - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  Lengths lengths{};
  for (std::size_t leaf = 0; leaf < kSymbols; ++leaf)
    lengths[leaves[leaf] % (1U << kSymbolBits)] = depths[leaf];
  return lengths;
}

Lengths limitedLengths(const Counts& counts) {
  for (std::uint32_t least = 1 + 3 * std::reduce(counts.begin(), counts.end()) / (2U << kLongestCode);;
       least *= 2) {
    if (const Lengths lengths = huffmanLengths(counts, least); std::ranges::max(lengths) <= kLongestCode)
      return lengths;
  }
}

class BitWriter {
 public:
  explicit BitWriter(std::uint8_t* out) : out_(out) {}

  /// At most 56 bits. It writes up to 8 bytes past the end.
  void put(Code code) {
    pending_ = pending_ + code;
    std::memcpy(out_, &pending_.bits, sizeof pending_.bits);
    out_ += pending_.length / 8;
    pending_ = {pending_.bits >> (pending_.length & ~7U), pending_.length % 8};
  }
  void padToByte() { put({0, (8 - pending_.length) % 8}); }
  [[nodiscard]] std::uint8_t* end() const { return out_; }

 private:
  std::uint8_t* out_;
  Code pending_;
};

void putHeader(BitWriter& out, const Codes& codes, bool last) {
  out.put({last, 1});
  for (const Code part : kOpening) out.put(part);
  for (const Code& code : codes) out.put(reversed(code.length, 4));
  out.put(kDistances);
}

/// Bytes to send as they are, then bytes that repeat the pixel before them.
struct Stretch {
  std::size_t literals = 0;
  std::size_t repeats = 0;  // none, or from kWord to kLongestMatch
};

std::vector<Stretch> findStretches(std::span<const std::uint8_t> plain) {
  const auto hasWordAt = [&](std::size_t at) { return at + kWord <= plain.size(); };
  const auto repeatsAt = [&](std::size_t at) {
    return std::memcmp(&plain[at], &plain[at - kPixel], kWord) == 0;
  };
  std::vector<Stretch> stretches;
  std::size_t start = 0;
  for (std::size_t at = kWord; hasWordAt(at);) {
    const std::size_t match = at;
    while (hasWordAt(at) && at - match < kLongestMatch && repeatsAt(at)) at += kWord;
    if (at == match) {
      at += kWord;
    } else {
      stretches.push_back({match - start, at - match});
      start = at;
    }
  }
  stretches.push_back({plain.size() - start, 0});
  return stretches;
}

struct MatchLength {
  explicit MatchLength(std::size_t length)
      : extra{0, static_cast<unsigned>(std::bit_width((length - 3) / 8))},
        symbol(257 + 4 * extra.length + ((length - 3) >> extra.length)) {
    extra.bits = (length - 3) % (1U << extra.length);
  }
  Code extra;
  std::size_t symbol;
};

/// From a sample of the literals, which gives codes nearly as short as all of them would.
Counts estimateCounts(std::span<const std::uint8_t> plain, std::span<const Stretch> stretches) {
  constexpr std::uint32_t kEvery = 7;  // shares no factor with a pixel or a word
  Counts counts{};
  std::size_t start = 0;
  std::size_t skip = 0;
  for (const auto [literals, repeats] : stretches) {
    for (; skip < literals; skip += kEvery) ++counts[plain[start + skip]];
    skip -= literals;
    start += literals + repeats;
    if (repeats > 0) counts[MatchLength(repeats).symbol] += 1;
  }
  std::for_each_n(counts.begin(), kEnd, [](std::uint32_t& count) { count *= kEvery; });
  return counts;
}
}  // namespace

std::vector<std::uint8_t> deflate(std::span<const std::uint8_t> plain, bool last) {
  constexpr std::size_t kRoomForHeaders = 256;
  const std::vector<Stretch> stretches = findStretches(plain);
  const Codes codes = canonicalCodes(limitedLengths(estimateCounts(plain, stretches)));
  std::array<std::uint8_t, kPlainBytes * kLongestCode / 8 + kRoomForHeaders> room;
  BitWriter out(room.data());
  putHeader(out, codes, last);
  const std::uint8_t* at = plain.data();
  for (const auto [literals, repeats] : stretches) {
    const std::uint8_t* const end = at + literals;
    for (; end - at >= 4; at += 4) out.put((codes[at[0]] + codes[at[1]]) + (codes[at[2]] + codes[at[3]]));
    for (; at < end; ++at) out.put(codes[*at]);
    if (repeats == 0) break;
    const MatchLength match(repeats);
    out.put(codes[match.symbol] + match.extra + kPixelBack);
    at += repeats;
  }
  out.put(codes[kEnd]);
  if (!last) out.put(kEmptyBlock);
  out.padToByte();
  if (!last) out.put(kEmptySize);
  return {room.data(), out.end()};
}
}  // namespace seam::block
