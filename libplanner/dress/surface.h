// What a column's top block is after the plan. Pictures, ruins and a fold all ask here, so they agree.
#pragma once
#include <cstdint>
#include <string_view>
#include <vector>

#include "libplanner/config/config.h"
#include "libplanner/noise/dice.h"
#include "libplanner/seam/plan.h"

namespace seam {
enum class Surface : std::uint8_t { Own, Grass, Snow, Rock, Sand, Gravel, Clay, Moss };

/// The block of each; Own is the land's own top block, and has none.
inline constexpr std::array<std::string_view, 8> kSurfaceBlocks{"",
                                                                "minecraft:grass_block",
                                                                "minecraft:snow_block",
                                                                "minecraft:stone",
                                                                "minecraft:sand",
                                                                "minecraft:gravel",
                                                                "minecraft:clay",
                                                                "minecraft:moss_block"};

/// Tells where a snow layer or block lies on a land's columns, or on the leaves above them.
class SnowCover {
 public:
  /// `land` must outlive this.
  explicit SnowCover(const Land& land);

  /// `slot` is the land's. No snow lies under leaves, but in a snowy biome it will once they are felled.
  [[nodiscard]] bool operator[](Slot slot) const {
    return land_.marks[slot].has(Mark::Snowy) || tops_[land_.top[slot]] != 0 ||
           (land_.canopy[slot] > 0 && biomes_[land_.biome[slot]] != 0);
  }
  [[nodiscard]] bool operator[](Column at) const { return (*this)[land_.layout().slot(at)]; }

 private:
  const Land& land_;
  std::vector<std::uint8_t> tops_;  // by the land's numbers
  std::vector<std::uint8_t> biomes_;
};

class SurfaceRule {
 public:
  /// Ground that stands this far above a neighbour shows rock.
  static constexpr int kRockDrop = 3;

  struct Facts {
    Column at;
    Zone zone = Zone::None;
    Height before = 0;  // the land's ground
    Height ground = 0;
    Height water = kNoHeight;
    int drop = 0;        // to the lowest of the four neighbours' surfaces, be they ground or water
    bool snowy = false;  // as SnowCover says
    Mantle mantle = Mantle::Own;
  };

  explicit SurfaceRule(const Config& config)
      : ownColours_(config.lagoonWidth == 0), patches_(config.seed, "floor patches") {}

  [[nodiscard]] Surface operator()(const Facts& column) const {
    if (ownColours_ || column.zone == Zone::None) return Surface::Own;
    const bool moved = column.ground != column.before;
    if (column.water > column.ground) return moved ? floor(column) : Surface::Own;
    if (!moved && column.zone == Zone::Outer && column.mantle == Mantle::Own) return Surface::Own;
    if (column.drop >= kRockDrop || column.zone == Zone::Buttress) return Surface::Rock;
    if (column.zone == Zone::Pinnacle) return Surface::Moss;
    return (column.mantle == Mantle::Own ? column.snowy : column.mantle == Mantle::Snow) ? Surface::Snow
                                                                                         : Surface::Grass;
  }

  /// Whether the style leaves the land its own surface everywhere.
  [[nodiscard]] bool keepsOwnColours() const { return ownColours_; }

  /// The same for one column, looking its facts up.
  [[nodiscard]] Surface operator()(const Landscape& after, const SnowCover& snow, Column at) const;

 private:
  [[nodiscard]] Surface floor(const Facts& column) const;

  bool ownColours_;
  Dice patches_;
};
}  // namespace seam
