// The colours of the views that show numbers. All stay apart under the common kinds of colour blindness.
#pragma once
#include <array>

#include "preview/draw/colour.h"
#include "preview/look.h"
#include "preview/map/tile_columns.h"
#include "preview/scene.h"

namespace seam {
/// Land and water that a view has nothing to say about.
inline constexpr Rgb kPlainLand = rgb(0xcfcdc6);
inline constexpr Rgb kPlainWater = rgb(0xa9b6c0);
inline constexpr Rgb kPlainKept = rgb(0x8d8b88);

/// By zone, most from Okabe and Ito's set.
inline constexpr std::array<Rgb, kZoneNames.size()> kZoneColours{kPlainLand,    rgb(0xd55e00), rgb(0x56b4e9),
                                                                 rgb(0x0072b2), rgb(0x009e73), rgb(0xf0e442),
                                                                 rgb(0xe9c58b), rgb(0x2b2b2b), rgb(0x882255)};
inline constexpr Rgb kChannelColour = rgb(0x004a7c);
inline constexpr Rgb kShelfColour = rgb(0xc4e6f7);

/// From the deepest cut, through no change, to the highest fill; each stop is one of kCutFillStops.
inline constexpr std::array kCutFillColours{rgb(0x6e2f05), rgb(0xc96a12), rgb(0xf7b866), rgb(0xf4f1ea),
                                            rgb(0xa9b4e0), rgb(0x5f63b5), rgb(0x2d2266)};
inline constexpr std::array kCutFillStops{-36, -16, -4, 0, 4, 16, 36};

[[nodiscard]] Rgb zoneColour(Zone zone, Traits traits, bool wet);
/// Dark for the lowest of a scene's water levels and light for the highest, in equal steps.
[[nodiscard]] Rgb levelColour(const Figures& scene, int level);

/// For the zones, levels and cutfill views.
[[nodiscard]] PerColumn<Packed> dataColours(View view, const Scene& scene, const PlannedLand& planned,
                                            const TileColumns& columns);
}  // namespace seam
