// Colour arithmetic, in whole numbers so that it gives the same pixels everywhere.
#pragma once
#include <algorithm>
#include <cstdint>
#include <span>

#include "preview/image.h"

namespace seam {
/// A share of 256ths.
inline constexpr int kOpaque = 256;

[[nodiscard]] constexpr Rgb rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex)};
}

/// `from` at share 0, `to` at kOpaque.
[[nodiscard]] constexpr Rgb mix(Rgb from, Rgb to, int share) {
  const auto channel = [share](int a, int b) {
    return static_cast<std::uint8_t>(a + ((b - a) * share >> 8));
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b)};
}

/// Unchanged at a light of 256. Highlights lean warm and shade leans cool, as under a sun and a blue sky.
[[nodiscard]] constexpr Rgb lit(Rgb colour, int light) {
  const auto channel = [](int value, int gain) {
    return static_cast<std::uint8_t>(std::min(255, value * gain >> 8));
  };
  const int change = light - 256;
  return {channel(colour.r, std::max(0, light + change / 16)), channel(colour.g, light),
          channel(colour.b, light - change / 5)};
}

/// The colour `step` of `steps` along evenly spaced stops.
[[nodiscard]] constexpr Rgb along(std::span<const Rgb> stops, int step, int steps) {
  const int last = static_cast<int>(stops.size()) - 1;
  const int position = steps > 0 ? std::clamp(step, 0, steps) * last * kOpaque / steps : last * kOpaque / 2;
  const int stop = position / kOpaque;
  return mix(stops[stop], stops[std::min(stop + 1, last)], position % kOpaque);
}

/// The colours of everything round a map.
namespace theme {
inline constexpr Rgb kPaper = rgb(0x151a1f);
inline constexpr Rgb kRule = rgb(0x3a444d);
inline constexpr Rgb kInk = rgb(0xeee9dd);
inline constexpr Rgb kFaintInk = rgb(0x96a0a8);
inline constexpr Rgb kAccent = rgb(0xe9bd62);
inline constexpr Rgb kVoid = rgb(0x1f252b);  // land that is not generated
inline constexpr Rgb kVoidHatch = rgb(0x2d353d);
}  // namespace theme
}  // namespace seam
