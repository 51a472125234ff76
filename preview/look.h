#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "libsurvey/coords.h"
#include "libsurvey/flags.h"

namespace seam {
enum class View : std::uint8_t { Plan, Before, Zones, Levels, CutFill, Compare, Iso, Section };
inline constexpr std::array<std::string_view, 8> kViewNames{"plan",    "before",  "zones", "levels",
                                                            "cutfill", "compare", "iso",   "section"};

enum class Overlay : std::uint8_t { Biome = 1, Ruins = 2, Rejected = 4, Contours = 8, Chunks = 16 };
/// By bit, from the lowest.
inline constexpr std::array<std::string_view, 5> kOverlayNames{"biome", "ruins", "rejected", "contours",
                                                               "chunks"};
using Overlays = Flags<Overlay>;

/// The corner from which the iso view looks.
enum class Side : std::uint8_t { SouthEast, SouthWest, NorthWest, NorthEast };
inline constexpr std::array<std::string_view, 4> kSideNames{"se", "sw", "nw", "ne"};

/// How to draw a scene.
struct Look {
  View view = View::Plan;
  Overlays overlays{static_cast<Overlays::Bits>(Overlay::Biome) |
                    static_cast<Overlays::Bits>(Overlay::Ruins)};
  double scale = 0;  // pixels a column; 0 fits the picture to a screen
  bool bare = false;
  std::optional<Box> crop;
  Side side = Side::SouthEast;
  std::optional<std::pair<Column, Column>> line;  // of a section
};
}  // namespace seam
