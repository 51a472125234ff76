#pragma once
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libplanner/seam/forest_mix.h"
#include "libsurvey/survey.h"

namespace seam {
/// Rises whenever the same survey and config give another plan.
inline constexpr int kPlannerVersion = 4;

enum class Zone : std::uint8_t { None, Lip, Terrace, Lagoon, Islet, Bank, Outer, Pinnacle, Buttress };
inline constexpr std::array<std::string_view, 9> kZoneNames{"NONE", "LIP",   "TERRACE",  "LAGOON",  "ISLET",
                                                            "BANK", "OUTER", "PINNACLE", "BUTTRESS"};

enum class Trait : std::uint8_t {
  Channel = 1,     // the deep line along the lagoon's middle
  Fall = 2,        // the lip pours here
  Plunge = 4,      // a fall lands here
  Belt = 8,        // river forest
  Biome = 16,      // painted with the seam's biome
  Felled = 32,     // the land's own leaves over this column go
  Worn = 64,       // was the base's margin
  Embanked = 128,  // raised to hold water, or to hide a bank's back
};
using Traits = Flags<Trait>;

/// What covers a column in place of its own top block. On water, Turf thaws the ice.
enum class Mantle : std::uint8_t { Own, Turf, Snow };

struct Tree {
  enum class Kind : std::uint8_t { Jungle, Bush, Bonsai, Fig, Native };  // Native: of the land's own biome
  Kind kind = Kind::Jungle;
  BlockPos foot;   // the lowest log
  int height = 0;  // logs in the trunk
  int radius = 0;  // of the crown, whose middle is the top log
  friend bool operator==(const Tree&, const Tree&) = default;
};

struct Fall {
  BlockPos top;  // the middle of the run of lip that pours
  int width = 0;
  int drop = 0;
  bool plungePool = false;
  friend bool operator==(const Fall&, const Fall&) = default;
};

/// The seam for one Land. Its layers share a layout that covers the band;
/// elsewhere the land is as surveyed, so read heights and `keep` through Landscape.
struct Plan {
  [[nodiscard]] const TileLayout& layout() const { return zone.layout(); }
  /// The kind of river forest whose plants grow in a column.
  [[nodiscard]] const ForestKind& forestAt(Column c) const {
    static const ForestKind kUsual;
    return mix ? mix->kindAt(c) : kUsual;
  }

  Grid<Keep> keep;  // after margins have worn away or grown
  Grid<Zone> zone;  // a dry Terrace is a grass shelf; open sea in the ring is Lagoon
  Grid<Height> ground;
  Grid<Height> water;
  Grid<Traits> traits;
  Grid<Mantle> mantle;

  // What the steps decided on the way, for designers to inspect.
  Grid<float> distance;  // blocks to the base, up to a little past the band
  Grid<float> warped;    // the distance that zones go by
  Grid<Height> edge;     // the smoothed height of the base's edge nearby; kNoHeight past the ring
  Grid<Height> level;    // the lagoon's level for this column; kNoHeight past the ring, or with no lagoon

  std::optional<ForestMix> mix;  // with none, the river forest is all of one kind
  std::vector<Fall> falls;
  std::vector<Tree> trees;
  std::vector<std::size_t> cleared;  // the Land's features that a fold would remove
  std::vector<Column> heldWalls;     // of the base's edge, where protected ground keeps a tall step
  int bandShortfall = 0;             // blocks by which the survey is narrower than the band

  friend bool operator==(const Plan&, const Plan&) = default;
};

/// The land as it would be after a plan.
struct Landscape {
  const Land& land;
  const Plan& plan;

  [[nodiscard]] Grid<Height>::ConstTile ground(TilePos at) const {
    return pick(plan.ground, land.ground, at);
  }
  [[nodiscard]] Grid<Height>::ConstTile water(TilePos at) const { return pick(plan.water, land.water, at); }
  [[nodiscard]] Grid<Keep>::ConstTile keep(TilePos at) const { return pick(plan.keep, land.keep, at); }

  [[nodiscard]] Height ground(Column c) const { return ground(TilePos::of(c))[TileLayout::withinTile(c)]; }
  [[nodiscard]] Height water(Column c) const { return water(TilePos::of(c))[TileLayout::withinTile(c)]; }
  [[nodiscard]] Keep keep(Column c) const { return keep(TilePos::of(c))[TileLayout::withinTile(c)]; }

  /// The little things that the plan does not list as cleared.
  [[nodiscard]] std::vector<const Feature*> littleThingsLeft() const {
    std::vector<bool> cleared(land.features.size());
    for (const std::size_t i : plan.cleared) cleared[i] = true;
    std::vector<const Feature*> left;
    for (std::size_t i = 0; i < land.features.size(); ++i) {
      if (land.features[i].fate == Feature::Fate::Cleared && !cleared[i]) left.push_back(&land.features[i]);
    }
    return left;
  }

 private:
  template <class T>
  static typename Grid<T>::ConstTile pick(const Grid<T>& planned, const Grid<T>& surveyed, TilePos at) {
    return planned.layout().has(at) ? planned.tileAt(at) : surveyed.tileAt(at);
  }
};
}  // namespace seam
