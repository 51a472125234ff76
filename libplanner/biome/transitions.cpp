// Blending, a region at a time: one exact distance field for each biome, over the tiles that it can reach.
#include "libplanner/biome/biome_map.h"
#include "libplanner/field/distance_field.h"
#include "libplanner/field/series.h"

namespace seam {
namespace {
using TileSquares = std::array<std::int32_t, kTileArea>;
using BiomesByTile = std::vector<std::vector<BiomeCode>>;

/// As in the game, weights are slices of a disc round the column, cut off where each biome begins.
/// They are listed by the squared distance to the biome's nearest column; the last entry serves all beyond.
struct DiscSlices {
  explicit DiscSlices(int radius) : last((radius + 1) * (radius + 1)) {
    const auto upTo = [&](double distance) {
      const double u = std::min(distance / (radius + 0.5), 1.0);
      return (u * std::sqrt(1 - u * u) + arcSine(u)) / 2;
    };
    const double half = upTo(radius + 1);
    for (int squared = 0; squared <= last; ++squared) {
      const double distance = std::sqrt(squared) - 1;
      const bool blends = squared > 0 && squared < last;
      other.push_back(blends ? static_cast<float>(half - upTo(distance)) : 0);
      own.push_back(blends ? static_cast<float>(half + upTo(distance + 0.5)) : 1);
    }
  }

  int last;
  std::vector<float> other;
  std::vector<float> own;  // by the nearest of the others
};

BiomesByTile listBiomes(const Grid<BiomeCode>& biomes, const Workers& workers) {
  BiomesByTile lists(biomes.layout().size());
  forEachTile(biomes.layout(), workers, [&](Tile tile) {
    const Grid<BiomeCode>::ConstTile codes = biomes.tile(tile.number);
    vectorised(workers.vectorTarget(), [&] {
      for (int from = 0;;) {
        // Codes below `from` wrap round to the top.
        BiomeCode ahead = 0xffff;
        for (const BiomeCode code : codes) ahead = std::min(ahead, static_cast<BiomeCode>(code - from));
        if (ahead > WorldStructure::kMostRanges) return;
        lists[tile.number].push_back(static_cast<BiomeCode>(from + ahead));
        from += ahead + 1;
      }
    });
  });
  return lists;
}

class RegionBlender {
 public:
  RegionBlender(const WorldStructure& structure, const Grid<BiomeCode>& biomes, const Workers& workers)
      : structure_(structure),
        biomes_(biomes),
        workers_(workers),
        slices_(structure.blendRadius()),
        lists_(listBiomes(biomes, workers)) {}

  void blend(std::span<const Tile> tiles, const std::function<void(const Blend&)>& visit) const {
    std::vector<TilePos> places;
    for (const Tile& tile : tiles) places.push_back(tile.at);
    const std::vector<TilePos> near = tilesInReach(structure_, places);
    std::map<BiomeCode, std::vector<TilePos>> homes;
    for (const TilePos at : near) {
      for (const BiomeCode biome : lists_[biomes_.layout().find(at)]) homes[biome].push_back(at);
    }
    std::vector<Reached> reached(tiles.size());
    for (const auto& [biome, home] : homes) {
      std::vector<TilePos> around;
      std::ranges::set_intersection(tilesInReach(structure_, home), near, std::back_inserter(around));
      measure(biome, std::move(around), tiles, reached);
    }
    std::vector<Blend::Share> shares;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      const Grid<BiomeCode>::ConstTile codes = biomes_.tileAt(tiles[i].at);
      TileSquares toOther;
      vectorised(workers_.vectorTarget(), [&] { weigh(codes, reached[i], toOther, shares); });
      visit({tiles[i], codes, shares, toOther, structure_.edgeReach()});
    }
  }

 private:
  struct Distances {
    BiomeCode biome;
    std::int32_t least;
    Buffer<std::int32_t> squared;
  };
  /// The biomes in reach of one tile.
  using Reached = std::vector<Distances>;

  [[nodiscard]] std::int32_t outOfReach() const {
    return (structure_.edgeReach() + 1) * (structure_.edgeReach() + 1);
  }

  /// Whether the tile and its four neighbours are all this biome. No way to its nearest column crosses those.
  [[nodiscard]] bool isDeepIn(BiomeCode biome, TilePos at) const {
    const auto isPure = [&](Column step) {
      const std::size_t tile = biomes_.layout().find({at.x + step.x, at.z + step.z});
      return tile == lists_.size() || (lists_[tile].size() == 1 && lists_[tile].front() == biome);
    };
    return isPure({0, 0}) && std::ranges::all_of(kSides, isPure);
  }

  void measure(BiomeCode biome, std::vector<TilePos> around, std::span<const Tile> tiles,
               std::vector<Reached>& reached) const {
    std::erase_if(around, [&](TilePos at) { return isDeepIn(biome, at); });
    Mask mask = Mask::unset(TileLayout::of(std::move(around)), 0);
    vectorised(workers_.vectorTarget(), [&] {
      for (std::size_t tile = 0; tile < mask.layout().size(); ++tile) {
        std::ranges::transform(biomes_.tileAt(mask.layout().tiles()[tile]), mask.tile(tile).begin(),
                               [biome](BiomeCode code) { return code == biome; });
      }
    });
    const Grid<Nearest> nearest = findNearest(mask, structure_.edgeReach() + 1, workers_);
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      if (isDeepIn(biome, tiles[i].at)) reached[i].push_back({biome, 0, Buffer<std::int32_t>(kTileArea, 0)});
      if (!mask.layout().has(tiles[i].at)) continue;
      Distances distances{biome, 0, Buffer<std::int32_t>(kTileArea)};
      vectorised(workers_.vectorTarget(),
                 [&, ways = nearest.tileAt(tiles[i].at).data(), out = distances.squared.data()] {
                   std::int32_t least = outOfReach();
                   for (std::size_t at = 0; at < kTileArea; ++at)
                     least = std::min(least, out[at] = ways[at].squared());
                   distances.least = least;
                 });
      if (distances.least < outOfReach()) reached[i].push_back(std::move(distances));
    }
  }

  void weigh(Grid<BiomeCode>::ConstTile codes, const Reached& reached, TileSquares& toOther,
             std::vector<Blend::Share>& shares) const {
    const std::int32_t far = outOfReach();
    const int last = slices_.last;
    toOther.fill(far);
    TileFloats own;
    TileFloats total{};
    shares.resize(static_cast<std::size_t>(
        std::ranges::count_if(reached, [&](const Distances& one) { return one.least < last; })));
    auto share = shares.begin();
    for (const Distances& distances : reached) {
      const std::int32_t* squared = distances.squared.data();
      for (std::size_t i = 0; i < kTileArea; ++i)
        toOther[i] = std::min(toOther[i], squared[i] > 0 ? squared[i] : far);
      if (distances.least >= last) continue;
      share->biome = distances.biome;
      lookUp(slices_.other, squared, share->weights);
      for (std::size_t i = 0; i < kTileArea; ++i) total[i] += share->weights[i];
      ++share;
    }
    lookUp(slices_.own, toOther.data(), own);
    for (std::size_t i = 0; i < kTileArea; ++i) total[i] += own[i];
    for (auto& [biome, weights] : shares) {
      const BiomeCode code = biome;
      for (std::size_t i = 0; i < kTileArea; ++i)
        weights[i] = (codes[i] == code ? own[i] : weights[i]) / total[i];
    }
  }

  void lookUp(const std::vector<float>& slices, const std::int32_t* __restrict squared,
              TileFloats& weights) const {
    float* __restrict out = weights.data();
    const int last = slices_.last;
    for (std::size_t i = 0; i < kTileArea; ++i)
      out[i] = slices[static_cast<std::size_t>(std::min(squared[i], last))];
  }

  const WorldStructure& structure_;
  const Grid<BiomeCode>& biomes_;
  const Workers& workers_;
  DiscSlices slices_;
  BiomesByTile lists_;
};
}  // namespace

void forEachBlend(const WorldStructure& structure, const Grid<BiomeCode>& biomes, const TileLayout& wanted,
                  const Workers& workers, const std::function<void(const Blend&)>& visit) {
  std::map<RegionPos, std::vector<Tile>> byRegion;
  for (std::size_t number = 0; number < wanted.size(); ++number)
    byRegion[RegionPos::of(wanted.tiles()[number].origin())].push_back({number, wanted.tiles()[number]});
  std::vector<std::span<const Tile>> regions;
  regions.reserve(byRegion.size());
  for (const auto& [at, tiles] : byRegion) regions.emplace_back(tiles);
  const RegionBlender blender(structure, biomes, workers);
  workers.parallelFor(regions.size(), [&](std::size_t i) { blender.blend(regions[i], visit); });
}
}  // namespace seam
