#pragma once
#include <vector>

#include "libplanner/dress/surface.h"
#include "libsurvey/vector_target.h"
#include "preview/map/tile_columns.h"
#include "preview/palette.h"

namespace seam {
/// The land's own colours, before any light falls on them.
class LandColours {
 public:
  /// With no plan, as the land was surveyed. `seamBiome` shows the biome that the plan paints.
  LandColours(const Land& land, const Plan* plan, const Config& config, bool seamBiome);

  [[nodiscard]] PerColumn<Packed> of(const TileColumns& columns, VectorTarget target) const;
  /// The colours of the biome at a column that has these traits.
  [[nodiscard]] const Tints& tintsAt(Column c, Traits traits) const {
    if (!seamBiome_ || !traits.has(Trait::Biome)) return biomes_[land_.biome[c]];
    return plan_->mix ? mixed_[plan_->mix->cellOf(c)] : seam_;
  }

 private:
  class TilePainter;

  const Land& land_;
  const Plan* plan_;
  bool seamBiome_;
  SurfaceRule rule_;
  std::vector<Packed> blocks_;  // by the land's numbers, with flags above the colour
  std::array<Packed, kSurfaceBlocks.size()> surfaces_;
  std::vector<Tints> biomes_;
  SnowCover snow_{land_};
  Tints seam_ = seamTints();
  std::vector<Tints> mixed_;  // by the cells of the plan's mix
};

inline constexpr Rgb kFoam = rgb(0xf4fdff);
/// How far the belt's undergrowth turns grass to the colour of leaves.
inline constexpr int kBeltShare = 104;
}  // namespace seam
