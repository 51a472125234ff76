// What blocks did to light before 1.14.
#pragma once
#include <cstdint>

#include "libsurvey/block_table.h"

namespace seam {
inline constexpr std::uint8_t kFullLight = 15;

inline constexpr std::uint16_t kVanillaOptics = 0x100;
inline constexpr std::uint16_t kModdedOptics = 0x200;

/// In one word: its opacity, its glow in the next nibble, and one of those two.
[[nodiscard]] std::uint16_t opticsOf(BlockId block, const BlockTable& blocks);
}  // namespace seam
