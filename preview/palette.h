// The colours of blocks and biomes, from configs/palettes.
#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "libplanner/seam/forest_mix.h"
#include "preview/draw/colour.h"

namespace seam {
enum class Tint : std::uint8_t { Grass, Foliage, Water, None };

/// A biome's colours.
struct Tints {
  std::array<Rgb, 3> colours;
  [[nodiscard]] Rgb operator[](Tint tint) const { return colours[static_cast<std::size_t>(tint)]; }
  friend bool operator==(const Tints&, const Tints&) = default;
};

/// A block's colour: its own, or the biome's.
struct Swatch {
  Rgb colour{};
  Tint tint = Tint::None;
  [[nodiscard]] Rgb in(const Tints& biome) const { return tint == Tint::None ? colour : biome[tint]; }
};

/// Any name gets a colour, a modded one by the words in it.
[[nodiscard]] Swatch blockSwatch(std::string_view name);
[[nodiscard]] Tints biomeTints(std::string_view name);
/// Of the biome that the seam is painted with.
[[nodiscard]] Tints seamTints();
[[nodiscard]] Tints forestTints(const ForestColours& colours);
/// The colour that a map gives a world structure's biome, if a word of its id suggests one.
[[nodiscard]] std::optional<Rgb> biomeMapColour(std::string_view id);

/// Water `depth` blocks deep, over a floor.
[[nodiscard]] constexpr Packed underWater(Packed floor, Packed water, int depth) {
  const auto blocks = static_cast<float>(depth < 1 ? 1 : depth > 48 ? 48 : depth);
  const Packed deep =
      (water >> 16) * 5 / 16 << 16 | (water >> 8 & 255) * 7 / 16 << 8 | (water & 255) * 9 / 16;
  const auto dark = static_cast<int>(300 * (blocks - 1) / (blocks + 10));
  const auto hidden = static_cast<int>(kOpaque * 3 * blocks / (3 * blocks + 2));
  return mix(floor, mix(water, deep, dark), hidden);
}
[[nodiscard]] constexpr Rgb underWater(Rgb floor, Rgb water, int depth) {
  return rgb(underWater(packed(floor), packed(water), depth));
}
}  // namespace seam
