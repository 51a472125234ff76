#include "preview/map/data_colours.h"

#include <cmath>
#include <iterator>

namespace seam {
namespace {
Rgb cutFillColour(int change) {
  constexpr int kHalf = 600;  // a hundred times the root of the last stop
  const auto root = static_cast<int>(100 * std::sqrt(static_cast<float>(std::abs(change))));
  return along(kCutFillColours, kHalf + (change < 0 ? -root : root), 2 * kHalf);
}

/// Calls colourOf(index in the tile, wet, the plain colour) for each free column.
template <class ColourOf>
PerColumn<Packed> paint(const TileColumns& columns, ColourOf colourOf) {
  PerColumn<Packed> colours;
  for (int z = 0, i = 0; z < kTileSide; ++z) {
    for (int x = 0; x < kTileSide; ++x, ++i) {
      const bool wet = columns.surface.row(z)[x] > columns.ground.row(z)[x];
      const Rgb plain = wet ? kPlainWater : kPlainLand;
      const bool free = columns.keep.row(z)[x] == Keep::Free;
      colours[i] = packed(free ? colourOf(i, wet, plain) : mix(plain, kPlainKept, wet ? 170 : 256));
    }
  }
  return colours;
}
}  // namespace

Rgb zoneColour(Zone zone, Traits traits, bool wet) {
  if (zone == Zone::Terrace && !wet) return kShelfColour;
  if (zone == Zone::Lagoon && traits.has(Trait::Channel)) return kChannelColour;
  const Rgb colour = kZoneColours[static_cast<std::size_t>(zone)];
  if (zone == Zone::None && wet) return kPlainWater;
  return zone == Zone::Outer && wet ? mix(colour, kPlainWater, 170) : colour;
}

Rgb levelColour(const Figures& scene, int level) {
  static constexpr std::array kRamp{rgb(0x3d2a7a), rgb(0x31688e), rgb(0x21a087), rgb(0x7fd04e),
                                    rgb(0xfbe524)};
  const auto rank = std::distance(scene.levels.begin(), scene.levels.lower_bound(level));
  return along(kRamp, static_cast<int>(rank), static_cast<int>(scene.levels.size()) - 1);
}

PerColumn<Packed> dataColours(View view, const Scene& scene, const PlannedLand& planned,
                              const TileColumns& columns) {
  const Plan& plan = planned.plan;
  const auto zone = plan.zone.tileAt(columns.at);
  if (view == View::Zones) {
    const auto traits = plan.traits.tileAt(columns.at);
    return paint(columns, [&](int i, bool wet, Rgb) { return zoneColour(zone[i], traits[i], wet); });
  }
  if (view == View::CutFill) {
    const auto before = planned.land.ground.tileAt(columns.at);
    const auto after = planned.landscape().ground(columns.at);
    return paint(columns, [&](int i, bool, Rgb plain) {
      if (after[i] != before[i]) return cutFillColour(after[i] - before[i]);
      return zone[i] == Zone::None ? plain : mix(plain, cutFillColour(0), 160);
    });
  }
  const auto water = plan.water.tileAt(columns.at);
  const auto level = plan.level.tileAt(columns.at);
  return paint(columns, [&, known = kNoHeight, colour = Rgb{}](int i, bool wet, Rgb plain) mutable {
    const bool pool = wet && holdsWater(zone[i]);
    if (!pool && (wet || zone[i] == Zone::None || zone[i] == Zone::Outer || level[i] == kNoHeight))
      return plain;
    const Height shown = pool ? water[i] : level[i];
    if (shown != known) colour = levelColour(scene.figures, known = shown);
    return pool ? colour : mix(plain, colour, 64);
  });
}
}  // namespace seam
