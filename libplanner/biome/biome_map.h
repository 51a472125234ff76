// Choosing each column's biome, and blending the biomes across their edges.
// A column's results depend on its position alone, so a map made in parts equals the same map made whole.
#pragma once
#include "libplanner/biome/world_structure.h"
#include "libplanner/field/tiles.h"

namespace seam {
/// Told the density of each column of a tile; called from any thread.
using DensitySeen = std::function<void(TilePos, std::span<const double, kTileArea>)>;

/// The biomes of the wanted tiles, and of those round them that their edges depend on. Only the wanted are
/// seen.
[[nodiscard]] Grid<BiomeCode> chooseBiomes(const WorldStructure& structure, const TileLayout& wanted,
                                           const Workers& workers, const DensitySeen& seen = {});

/// The range rule.
void chooseBiomes(const WorldStructure& structure, const DensityRow& density, VectorTarget target,
                  std::span<BiomeCode, kRowLength> biomes);

/// One tile's transitions.
struct Blend {
  struct Share {
    BiomeCode biome;
    TileFloats weights;
  };

  /// Blocks to the nearest column of another biome, less one; at most `reach`.
  [[nodiscard]] double edgeDistance(std::size_t column) const {
    return std::min(std::sqrt(static_cast<double>(squaredToOther[column])) - 1, static_cast<double>(reach));
  }

  Tile tile;  // of the wanted
  std::span<const BiomeCode, kTileArea> biomes;
  std::span<const Share> shares;  // by code; a column's weights sum to 1
  std::span<const std::int32_t, kTileArea> squaredToOther;
  int reach;
};

/// Calls visit(Blend) for each wanted tile, from any thread. `biomes` is from chooseBiomes.
void forEachBlend(const WorldStructure& structure, const Grid<BiomeCode>& biomes, const TileLayout& wanted,
                  const Workers& workers, const std::function<void(const Blend&)>& visit);

/// The tiles that lie within the structure's reach of any of these.
[[nodiscard]] std::vector<TilePos> tilesInReach(const WorldStructure& structure,
                                                std::span<const TilePos> tiles);
}  // namespace seam
