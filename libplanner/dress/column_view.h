#pragma once
#include <optional>
#include <vector>

#include "libplanner/dress/surface.h"
#include "libsurvey/block_view.h"

namespace seam {
/// Columns as blocks: stone, two of subsoil, the top block, and water. There are no caves or plants.
/// What it is given must outlive it.
class ColumnView final : public BlockView {
 public:
  /// The land as surveyed, with one layer of leaves where it has a canopy.
  ColumnView(const Land& land, BlockTable& blocks);
  /// The land after a plan, under open sky.
  ColumnView(const Landscape& after, const Config& config, BlockTable& blocks);

  [[nodiscard]] BlockId at(BlockPos pos) const override;
  [[nodiscard]] int top(Column column) const override;
  [[nodiscard]] std::string_view biome(BlockPos pos) const override;

 private:
  struct Soil {
    BlockId top;
    BlockId below;
  };
  struct Levels {
    int ground;
    int water;
    int leaves;
  };
  [[nodiscard]] Soil soilNamed(std::string_view top) const;
  [[nodiscard]] Soil soil(Column column) const;
  [[nodiscard]] Levels levels(Column column) const;

  const Land& land_;
  const Plan* plan_ = nullptr;
  std::optional<SurfaceRule> rule_;
  SnowCover snow_{land_};
  BlockId stone_;
  BlockId water_;
  BlockId leaves_;
  std::vector<Soil> ownSoils_;      // by the land's block number
  std::vector<Soil> plannedSoils_;  // by Surface
};
}  // namespace seam
