#pragma once
#include <string_view>

#include "libplanner/config/config.h"
#include "libplanner/field/distance_field.h"
#include "libplanner/noise/noise.h"
#include "libplanner/seam/plan.h"

namespace seam {
/// A plan in the making, with what every step needs to know. All its grids share `layout`.
struct Draft {
  const Land& land;
  const Config& config;
  const Workers& workers;
  SharedLayout layout;
  Plan plan;

  // The survey's layers.
  Grid<Height> groundBefore;
  Grid<Height> waterBefore;
  Grid<Marks> marks;

  // Set by measureBand.
  Grid<Nearest> base;    // the nearest edge column of the base
  Mask changeable;       // free, in the band, and not beside ungenerated land
  Grid<float> room;      // blocks to the nearest column that is neither that nor base
  Mask offshore;         // in the sea or its rivers, blocks to their shore (at most kFarOffshore); else 0
  int lowestGround = 0;  // just above the world's bedrock

  static constexpr int kOpenSea = 12;  // sea further than this from a shore is open sea
  static constexpr int kFarOffshore = 24;

  [[nodiscard]] Dice dice(std::string_view purpose) const { return {config.seed, purpose}; }
  [[nodiscard]] Noise noise(std::string_view purpose, float wavelength, int octaves = 1) const {
    return {dice(purpose), wavelength, octaves, workers};
  }
  template <class Visit>
  void forEachTile(Visit&& visit) const {
    seam::forEachTile(*layout, workers, visit);
  }
  template <class T>
  [[nodiscard]] Grid<T> filled(T value) const {
    return makeGrid(layout, value, workers, [value](Slot) { return value; });
  }
  template <class Test>
  [[nodiscard]] Mask maskWhere(Test&& test) const {
    return makeGrid<std::uint8_t>(layout, 0, workers, test);
  }
  /// The slots for which test(Slot) holds, in order.
  template <class Test>
  [[nodiscard]] std::vector<Slot> slotsWhere(Test&& test) const {
    return collect<Slot>(*layout, workers, [&](Tile tile, std::vector<Slot>& found) {
      TileBytes picked;
      for (Slot i = 0; i < kTileArea; ++i) picked[i] = test(tile.firstSlot() + i) ? 1 : 0;
      appendPicked(tile, picked, found);
    });
  }
  /// The slots for which test(T here, T beside) holds towards any of their four neighbours, and then
  /// wanted(Slot), in order.
  template <class T, class Test, class Wanted>
  [[nodiscard]] std::vector<Slot> slotsBeside(const Grid<T>& grid, Test test, Wanted wanted) const {
    return collect<Slot>(*layout, workers, [&](Tile tile, std::vector<Slot>& found) {
      appendPicked(tile, pickBeside(grid, tile.at, test), found);
      std::erase_if(found, [&](Slot slot) { return !wanted(slot); });
    });
  }
  template <class T, class Test>
  [[nodiscard]] std::vector<Slot> slotsBeside(const Grid<T>& grid, Test test) const {
    return slotsBeside(grid, test, [](Slot) { return true; });
  }

  [[nodiscard]] bool wet(Slot slot) const { return plan.water[slot] != kNoHeight; }
  /// Water at a level that the land did not have there.
  [[nodiscard]] bool newWater(Slot slot) const { return wet(slot) && plan.water[slot] != waterBefore[slot]; }
  [[nodiscard]] bool changed(Slot slot) const {
    return plan.ground[slot] != groundBefore[slot] || plan.water[slot] != waterBefore[slot];
  }
  /// The top of the column's water, or else its ground.
  [[nodiscard]] Height surface(Slot slot) const { return std::max(plan.ground[slot], plan.water[slot]); }
  /// Sets a column's ground; water that this buries goes.
  void setGround(Slot slot, Height ground) {
    plan.ground[slot] = ground;
    if (plan.water[slot] <= ground) plan.water[slot] = kNoHeight;
  }
  /// Raises a column to hold water. In the lagoon, that makes it bank.
  void raiseBank(Slot slot, int ground) {
    setGround(slot, static_cast<Height>(ground));
    plan.traits[slot].set(Trait::Embanked);
    plan.traits[slot].clear(Trait::Channel);
    if (plan.zone[slot] == Zone::Lagoon && !wet(slot)) plan.zone[slot] = Zone::Bank;
  }
};
}  // namespace seam
