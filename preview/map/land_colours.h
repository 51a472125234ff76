#pragma once
#include <vector>

#include "libplanner/dress/surface.h"
#include "preview/map/tile_columns.h"
#include "preview/palette.h"

namespace seam {
/// The land's own colours, before any light falls on them.
class LandColours {
 public:
  /// With no plan, as the land was surveyed. `seamBiome` shows the biome that the plan paints.
  LandColours(const Land& land, const Plan* plan, const Config& config, bool seamBiome);

  [[nodiscard]] PerColumn<Rgb> of(const TileColumns& columns) const;
  /// The colours of the biome at a column.
  [[nodiscard]] const Tints& tintsAt(Column c) const;

 private:
  struct Block {
    Swatch swatch;
    bool snow = false;
  };
  class TilePainter;

  const Land& land_;
  const Plan* plan_;
  bool seamBiome_;
  SurfaceRule rule_;
  std::vector<Block> blocks_;  // by the land's numbers
  std::vector<Tints> biomes_;
  std::array<Swatch, kSurfaceBlocks.size()> surfaces_;
  Tints seam_ = seamTints();
};

inline constexpr Rgb kIce = rgb(0xc3dcef);
inline constexpr Rgb kFoam = rgb(0xf4fdff);
/// What the belt's undergrowth does to grass.
[[nodiscard]] constexpr Rgb overgrown(Rgb grass, Rgb foliage) { return mix(grass, foliage, 104); }
}  // namespace seam
