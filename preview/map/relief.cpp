// Every loop runs along a row in 16 bits or floats with no branch, so that it vectorises.
#include "preview/map/relief.h"

#include <cmath>

#include "libsurvey/vectorised.h"

namespace seam {
namespace {
using ShadeRow = std::array<std::int16_t, kTileSide>;

constexpr std::int16_t narrow(int value) { return static_cast<std::int16_t>(value); }
constexpr std::int16_t within(int value, int low, int high) {
  const std::int16_t raised = narrow(value) < narrow(low) ? narrow(low) : narrow(value);
  return raised > narrow(high) ? narrow(high) : raised;
}

/// The ground in 16ths, blurred so that one-block steps read as a slope. Set within 2 of the tile.
void smoothen(const Patch<Height>& ground, Patch<Height>& smooth) {
  for (int z = -2; z < kTileSide + 2; ++z) {
    const Height* from = ground.row(z) - 4;
    std::array<Height, kTileSide + 16> sums;
    for (int x = 0; x < kTileSide + 16; ++x)
      sums[x] = narrow(from[x - 1 - kPatchSpan] + 2 * from[x - 1] + from[x - 1 + kPatchSpan]);
    Height* into = smooth.row(z) - 4;
    for (int x = 0; x < kTileSide + 8; ++x) into[x] = narrow(sums[x] + 2 * sums[x + 1] + sums[x + 2]);
  }
}

/// Lambert's law, as a change from level ground.
ShadeRow hillShade(const Height* smooth) {
  constexpr float kSteepen = 1.25F / (16 * 6);
  ShadeRow shade;
  for (int x = 0; x < kTileSide; ++x) {
    const Height* at = smooth + x;
    const float east = static_cast<float>(at[1] - at[-1] + at[2] - at[-2]) * kSteepen;
    const float south =
        static_cast<float>(at[kPatchSpan] - at[-kPatchSpan] + at[2 * kPatchSpan] - at[-2 * kPatchSpan]) *
        kSteepen;
    const float facing = (1 + 0.8F * east + 0.65F * south) / std::sqrt(1 + east * east + south * south);
    shade[x] = narrow(static_cast<int>(((facing > -0.1F ? facing : -0.1F) - 1) * 104));
  }
  return shade;
}

/// Each look towards the sun adds a little shade, so shadows fade at their ends and sides.
ShadeRow castShadow(const Height* top) {
  struct Look {
    int west, north, clearance;
  };
  static constexpr std::array<Look, 9> kLooks{{{1, 1, 1},
                                               {2, 1, 2},
                                               {2, 2, 2},
                                               {3, 3, 4},
                                               {5, 3, 6},
                                               {5, 5, 8},
                                               {8, 6, 11},
                                               {9, 8, 14},
                                               {12, 10, 19}}};
  ShadeRow shadow;
  for (int x = 0; x < kTileSide; ++x) {
    std::int16_t hidden = 0;
#pragma GCC unroll 9
    for (const auto [west, north, clearance] : kLooks) {
      hidden = narrow(hidden + within(top[x - north * kPatchSpan - west] - top[x] - clearance, 0, 3));
    }
    shadow[x] = within(narrow(hidden * (48 - within(hidden, 0, 24))) >> 3, 0, 74);
  }
  return shadow;
}

/// Lights the edges that face the sun, and dims what lies lower than its surroundings.
ShadeRow fineShade(const Height* top) {
  ShadeRow shade;
  for (int x = 0; x < kTileSide; ++x) {
    const Height* at = top + x;
    const auto above = [at](int offset, int most) { return within(*at - at[offset], -most, most); };
    const int edges = above(-1, 2) + above(-kPatchSpan, 2) - above(1, 2) - above(kPatchSpan, 2);
    const int open = above(-2, 4) + above(2, 4) + above(-2 * kPatchSpan, 4) + above(2 * kPatchSpan, 4);
    shade[x] = narrow(edges * 4 + open + open / 2);
  }
  return shade;
}

void illuminate(const TileColumns& columns, PerColumn<std::int16_t>& light) {
  Patch<Height> smooth;
  smoothen(columns.ground, smooth);
  for (int z = 0; z < kTileSide; ++z) {
    const ShadeRow hills = hillShade(smooth.row(z));
    const ShadeRow shadow = castShadow(columns.top.row(z));
    const ShadeRow fine = fineShade(columns.top.row(z));
    const Height* ground = columns.ground.row(z);
    const Height* surface = columns.surface.row(z);
    const Height* top = columns.top.row(z);
    for (int x = 0; x < kTileSide; ++x) {
      // Leaves have a relief of their own, and a slope that faces away is dark without a shadow on it.
      const std::int16_t relief =
          top[x] > surface[x] ? narrow((hills[x] >> 1) + 2 * fine[x] - 10) : narrow(hills[x] + fine[x]);
      const std::int16_t onLand =
          narrow(relief - within(shadow[x] + (within(hills[x], -128, 0) >> 2), 0, 256));
      const std::int16_t onWater = narrow((hills[x] >> 2) - (shadow[x] >> 1) - (shadow[x] >> 3));
      const bool open = (surface[x] > ground[x]) & (top[x] == surface[x]);
      light[z * kTileSide + x] = within(256 + (open ? onWater : onLand), 100, 330);
    }
  }
}
}  // namespace

PerColumn<std::int16_t> lightOf(const TileColumns& columns, VectorTarget target) {
  PerColumn<std::int16_t> light;
  vectorised(target, [&] { illuminate(columns, light); });
  return light;
}
}  // namespace seam
