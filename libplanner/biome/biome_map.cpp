#include "libplanner/biome/biome_map.h"

#include <ranges>

namespace seam {
void chooseBiomes(const WorldStructure& structure, const DensityRow& density, VectorTarget target,
                  std::span<BiomeCode, kRowLength> biomes) {
  vectorised(target, [&] {
    DensityRow codes{};  // as wide as the density, so that choosing is one instruction
    for (const BiomeRange& range : std::views::reverse(structure.ranges)) {
      const Interval span = range.span;
      const double code = range.biome;
      for (std::size_t i = 0; i < kRowLength; ++i)
        codes[i] = ((density[i] >= span.low) & (density[i] <= span.high)) ? code : codes[i];
    }
    for (std::size_t i = 0; i < kRowLength; ++i)
      biomes[i] = static_cast<BiomeCode>(static_cast<int>(codes[i]));
  });
}

std::vector<TilePos> tilesInReach(const WorldStructure& structure, std::span<const TilePos> tiles) {
  const int halo = structure.edgeReach() / kTileSide + 1;
  std::vector<TilePos> near(tiles.begin(), tiles.end());
  for (const TilePos way : {TilePos{1, 0}, TilePos{0, 1}}) {
    for (std::size_t i = near.size(); i-- > 0;) {
      for (int step = -halo; step <= halo; ++step)
        near.push_back({near[i].x + step * way.x, near[i].z + step * way.z});
    }
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
  }
  return near;
}

Grid<BiomeCode> chooseBiomes(const WorldStructure& structure, const TileLayout& wanted,
                             const Workers& workers, const DensitySeen& seen) {
  constexpr std::size_t kTilesATask = 8;
  auto biomes = Grid<BiomeCode>::unset(TileLayout::of(tilesInReach(structure, wanted.tiles())), 0);
  const std::span<const TilePos> tiles = biomes.layout().tiles();
  workers.parallelFor((tiles.size() + kTilesATask - 1) / kTilesATask, [&](std::size_t task) {
    DensitySampler sampler(structure.density, workers.vectorTarget());
    // No edge is known yet, so each is out of reach.
    sampler[Density::kEdgeDistance].fill(structure.edgeReach());
    std::array<double, kTileArea> density;
    for (std::size_t tile = task * kTilesATask; tile < std::min(tiles.size(), (task + 1) * kTilesATask);
         ++tile) {
      for (std::size_t first = 0; first < kTileArea; first += kRowLength) {
        sampler.aimAt(tiles[tile].origin() + Column{0, static_cast<int>(first / kTileSide)});
        const DensityRow& row = sampler.sample();
        chooseBiomes(structure, row, workers.vectorTarget(),
                     biomes.tile(tile).subspan(first).first<kRowLength>());
        if (seen) std::ranges::copy(row, &density[first]);
      }
      if (seen && wanted.has(tiles[tile])) seen(tiles[tile], density);
    }
  });
  return biomes;
}
}  // namespace seam
