#include "libplanner/dress/passes.h"
#include "libplanner/dress/patches.h"

namespace seam::dress {
namespace {
constexpr int kFirstWaterlogging = 1519;  // a DataVersion

/// One column of the seam's water.
struct Sounding {
  Plot& plot;
  BlockPos floor;
  int depth;

  [[nodiscard]] BlockPos above(int blocks) const { return floor + BlockPos{0, blocks, 0}; }
};

class WaterGardener {
 public:
  WaterGardener(Worksite& site, TilePos tile) : site_(site), config_(site.config), patches_(site, tile) {}

  void dress(Plot& plot, Column c, const PlannedColumn& column) {
    const Sounding here{plot, at(c, column.ground), column.water - column.ground};
    const Habits floor = site_.habits(here.floor);
    if (!floor.has(Habit::Firm) || floor.has(Habit::Guarded) || site_.at(here.above(1)) != site_.water)
      return;
    const bool open = site_.at(here.above(here.depth)) == site_.water &&
                      site_.isAir(here.above(here.depth + 1)) && !column.traits.has(Trait::Plunge);
    if (open && plantCattail(here)) return;
    if (open) floatPad(here);
    if (here.depth < 2) return;
    if (lanterns_.at(c).chance(config_.floorLanterns)) {
      site_.set(here.floor, (*plot.kit)[Role::FloorLantern]);
    } else {
      light(here);
    }
  }

 private:
  /// A cattail roots just under the surface. A stand-in that cannot stand in water gets a tussock.
  bool plantCattail(const Sounding& here) {
    constexpr int kShallows = 2;
    const Column c = here.floor.column();
    const Kit& kit = *here.plot.kit;
    if (here.depth > kShallows || kit[Role::Cattail] == BlockId::None ||
        kit[Role::CattailBed] == BlockId::None)
      return false;
    const auto dry = [&](Column side) { return !site_.column(c + side).wet(); };
    if (std::ranges::none_of(kSides, dry) || std::ranges::all_of(kSides, dry)) return false;
    const bool wades = site_.habits(kit[Role::Cattail]).has(Habit::Water);
    // No two tussocks touch, so each has water beside it.
    if (!wades && ((c.x + c.z) & 1) != 0) return false;
    if (!patches_.covers(c, 5, cattails_, config_.cattails * (wades ? 1 : 2), 0.7)) return false;
    const int stem = here.depth + (wades ? 0 : 1);
    for (int y = std::min(1, stem - 1); y < stem; ++y) site_.set(here.above(y), kit[Role::CattailBed]);
    site_.plant(here.plot, here.above(stem), Role::Cattail);
    if (!wades && site_.isAir(here.above(stem + 1)) && kit.upper(Role::Cattail) == BlockId::None)
      site_.set(here.above(stem + 1), kit[Role::Cattail]);
    return true;
  }

  void floatPad(const Sounding& here) {
    constexpr std::array kPads{Role::LilyPad, Role::LilyPad, Role::LilyPad, Role::FloweringPad,
                               Role::Duckweed};
    const Column c = here.floor.column();
    if (!patches_.covers(c, 8, pads_, config_.lilyPads, 0.36)) return;
    site_.plant(here.plot, here.above(here.depth + 1), kPads[pads_.with(1).at(c).bits() % kPads.size()]);
  }

  /// Reefs are a quarter of a colour's patch wide and clouds a half, so each lies within one.
  void light(const Sounding& here) {
    constexpr int kJellyDepth = 4;
    const Column c = here.floor.column();
    const int reef = config_.lightPatch / 4;
    const auto coloured = [&](Role teal) {
      return (*here.plot.kit)[after(teal, patches_.at(c, 4 * reef, colours_).between(0, kLightColours - 1))];
    };
    const double share = config_.lagoonLights;
    if (patches_.covers(c, reef, reefs_, 0.42 * share, 0.5)) {
      rootAnemone(here, coloured(Role::TealAnemone));
    } else if (here.depth >= kJellyDepth && jellies_.at(c).chance(0.1 * share)) {
      const BlockPos p = here.above(jellies_.with(1).at(c).between(2, here.depth - 2));
      if (submerge(here.plot, p, coloured(Role::TealJelly)))
        submerge(here.plot, p + kUp, (*here.plot.kit)[Role::Glow]);
    } else if (patches_.covers(c, 2 * reef, clouds_, 0.55 * share, 0.2)) {
      submerge(here.plot, here.above(clouds_.with(1).at(c).between(1, here.depth - 1)),
               coloured(Role::TealSparkle));
    }
  }

  /// One that cannot stand in water is set into the floor, over a lamp.
  void rootAnemone(const Sounding& here, BlockId anemone) {
    if (anemone == BlockId::None) return;
    const Kit& kit = *here.plot.kit;
    if (site_.blocks.state(anemone).contains("waterlogged=true")) {
      if (submerge(here.plot, here.above(1), anemone)) submerge(here.plot, here.above(2), kit[Role::Glow]);
    } else if (site_.habits(anemone).has(Habit::Firm) && site_.set(here.floor, anemone)) {
      site_.set(here.above(-1), kit[Role::ReefLamp]);
    }
  }

  /// Before 1.13, a block that stands in water leaves a hole in it.
  bool submerge(const Plot& plot, BlockPos p, BlockId block) {
    return plot.dataVersion >= kFirstWaterlogging && site_.at(p) == site_.water && site_.set(p, block);
  }

  Worksite& site_;
  const Config& config_;
  Patches patches_;
  Dice cattails_ = site_.dice("cattails");
  Dice pads_ = site_.dice("lily pads");
  Dice lanterns_ = site_.dice("floor lanterns");
  Dice colours_ = site_.dice("light colours");
  Dice reefs_ = site_.dice("reefs");
  Dice jellies_ = site_.dice("jellies");
  Dice clouds_ = site_.dice("sea sparkle");
};
}  // namespace

void dressWater(Worksite& site, TilePos tile) {
  std::optional<WaterGardener> gardener;
  site.forEachSeamColumn(tile, [&](Plot& plot, Column c, const PlannedColumn& column) {
    if (!column.isPool()) return;
    if (!gardener) gardener.emplace(site, tile);
    gardener->dress(plot, c, column);
  });
}
}  // namespace seam::dress
