// One block of DEFLATE (RFC 1951) for filtered RGB rows. Shaded relief hardly ever repeats itself, so the
// search for matches, which is nearly all of a library's time, gains almost nothing. This looks only for a
// pixel that goes on repeating, and Huffman-codes the rest. Unlike libdeflate's streams, its blocks can be
// joined, so threads can share a picture.
#pragma once
#include <cstdint>
#include <span>
#include <vector>

namespace seam {
inline constexpr std::size_t kMostBlockBytes = 64 << 10;

/// Ends on a whole byte. Unless it is the `last`, another block must follow.
[[nodiscard]] std::vector<std::uint8_t> deflateBlock(std::span<const std::uint8_t> plain, bool last);
}  // namespace seam
