// The colours of blocks and biomes, from configs/palettes.
#pragma once
#include <array>
#include <cstdint>
#include <string_view>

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

/// By depth: how much of the floor water hides, and how dark it is.
inline constexpr auto kWaterShares = [] {
  std::array<std::array<int, 2>, 64> shares{};
  for (int d = 1; d < 64; ++d) shares[d] = {kOpaque * d * 3 / (d * 3 + 2), 300 * (d - 1) / (d + 10)};
  return shares;
}();

/// Water `depth` blocks deep, over a floor.
[[nodiscard]] constexpr Rgb underWater(Rgb floor, Rgb water, int depth) {
  const Rgb deep{static_cast<std::uint8_t>(water.r * 5 / 16), static_cast<std::uint8_t>(water.g * 7 / 16),
                 static_cast<std::uint8_t>(water.b * 9 / 16)};
  const auto [hidden, dark] = kWaterShares[std::min(depth, 63)];
  return mix(floor, mix(water, deep, dark), hidden);
}
}  // namespace seam
