// The block stream of lz4-java, which is not the LZ4 frame format.
#pragma once
#include <xxhash.h>

#include <cstdint>
#include <string_view>

namespace seam::lz4_blocks {
inline constexpr std::string_view kMagic = "LZ4Block";
/// The high half of the byte after it.
inline constexpr int kStored = 0x10;
inline constexpr int kPacked = 0x20;

[[nodiscard]] inline std::uint32_t checksum(std::string_view plain) {
  constexpr std::uint32_t kSeed = 0x9747b28c;
  constexpr std::uint32_t kBits = 0x0fffffff;
  return XXH32(plain.data(), plain.size(), kSeed) & kBits;
}
}  // namespace seam::lz4_blocks
