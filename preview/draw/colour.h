// Colour arithmetic, in whole numbers so that it gives the same pixels everywhere.
#pragma once
#include <algorithm>
#include <cstdint>
#include <span>

#include "preview/image.h"

namespace seam {
/// A share of 256ths.
inline constexpr int kOpaque = 256;

/// A colour as 0xRRGGBB. Loops over these vectorise, which loops over Rgb's three bytes do badly.
using Packed = std::uint32_t;

[[nodiscard]] constexpr Rgb rgb(Packed colour) {
  return {static_cast<std::uint8_t>(colour >> 16), static_cast<std::uint8_t>(colour >> 8),
          static_cast<std::uint8_t>(colour)};
}
[[nodiscard]] constexpr Packed packed(Rgb colour) {
  return Packed{colour.r} << 16 | Packed{colour.g} << 8 | colour.b;
}

/// `from` at share 0, `to` at kOpaque.
[[nodiscard]] constexpr Packed mix(Packed from, Packed to, int share) {
  const auto channels = [=](Packed mask) {
    return ((from & mask) * static_cast<Packed>(kOpaque - share) +
            (to & mask) * static_cast<Packed>(share)) >>
               8 &
           mask;
  };
  return channels(0xff00ff) | channels(0x00ff00);
}
[[nodiscard]] constexpr Rgb mix(Rgb from, Rgb to, int share) {
  return rgb(mix(packed(from), packed(to), share));
}

/// Unchanged at a light of 256; needs 16 or more. Highlights lean warm and shade leans cool, as under a sun
/// and a blue sky.
[[nodiscard]] constexpr Packed lit(Packed colour, int light) {
  const auto channel = [colour](int shift, int gain) {
    const Packed value = (colour >> shift & 255) * static_cast<Packed>(gain) >> 8;
    return (value < 255 ? value : 255) << shift;
  };
  const int change = light - 256;
  return channel(16, light + (change >> 4)) | channel(8, light) | channel(0, light - (3 * change >> 4));
}
[[nodiscard]] constexpr Rgb lit(Rgb colour, int light) { return rgb(lit(packed(colour), light)); }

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
