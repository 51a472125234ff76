// Checks the blocks of a fold against the seam's colours.
#pragma once
#include <array>
#include <string>
#include <vector>

#include "libplanner/dress/role_palette.h"
#include "libsurvey/block_table.h"
#include "preview/palette_probe/textures.h"

namespace seam {
enum class ColourFamily : std::uint8_t { Green, Earth, Stone, Jade, Accent, Stray };
inline constexpr std::array<std::string_view, 6> kColourFamilyNames{"green", "earth",  "stone",
                                                                    "jade",  "accent", "stray"};

/// Warm yellow-green, ochre and earth, neutral stone, or the water's jade; anything else is Stray.
[[nodiscard]] ColourFamily familyOf(Rgb colour);

struct ProbedBlock {
  std::string use;  // a role, "trees" or "ruins"
  std::string block;
  Rgb colour{};  // with the seam biome's tint
  bool fromTexture = false;
  ColourFamily family = ColourFamily::Stray;
};

/// Every block that the palette can place, fallbacks included, then those of the jungle trees and of
/// `ruinBlocks`. A block without a texture takes the colour that previews give it.
[[nodiscard]] std::vector<ProbedBlock> probePalette(const RolePalette& palette, const BlockTable& ruinBlocks,
                                                    const Textures& textures);
}  // namespace seam
