#include "libplanner/synth/terrain.h"

#include "libsurvey/letters.h"

namespace seam {
namespace {
constexpr int kSkyY = 320;

Cover readCover(const Field& table) {
  table.only({}, kSeamTableKeys);
  Cover cover;
  if (table["Biome"]) cover.biome = table["Biome"].text();
  if (table["Top"]) cover.top = table["Top"].text();
  if (table["Shore"]) cover.shore = table["Shore"].text();
  cover.trees = table["Woods"].ratio(cover.trees);
  cover.conifers = table["Conifers"].flag(false);
  cover.snowLine = table["SnowLine"].integer({kLowestY, kHighestY}, cover.snowLine);
  return cover;
}

/// The game's biome files have no Seam table, so they borrow that of a biome whose id is part of theirs.
Cover findCover(Assets& assets, const std::string& id, const Field& biome) {
  if (biome["Seam"]) return readCover(biome["Seam"]);
  for (const std::string_view other : assets.biomeIds()) {
    if (!lowerCase(id).contains(other)) continue;
    if (const Field table = (*assets.biome(std::string(other)))["Seam"]) return readCover(table);
  }
  return {};
}

/// Finds the ground of one tile, four rows at a time.
class GroundSearch {
 public:
  GroundSearch(const std::vector<Density>& terrains, const Blend& blend, VectorTarget target)
      : blend_(blend), target_(target) {
    for (const Blend::Share& share : blend.shares) {
      const Density& terrain = terrains[share.biome];
      parts_.push_back({DensitySampler(terrain, target), share.weights.data(), terrain.result.mayRise});
    }
  }

  void find(std::size_t first, std::span<Height> ground) {
    start(first);
    // Density that only falls with height has one surface. Any other is searched from the sky down.
    const bool folded =
        std::ranges::any_of(parts_, [](const Part& part) { return part.weighs && part.mayRise; });
    const int stride = folded ? 4 : 512;
    DensityRow solid{};  // the highest y known to be solid; 0 is taken to be
    for (int y = kSkyY - stride; y > 0 && std::ranges::count(solid, 0) > 0; y -= stride) {
      heights_.fill(y);
      keepSolid(solid);
    }
    for (int step = stride / 2; step > 0; step /= 2) {
      for (std::size_t i = 0; i < kRowLength; ++i) heights_[i] = std::min(solid[i] + step, kSkyY - 1.0);
      keepSolid(solid);
    }
    for (std::size_t i = 0; i < kRowLength; ++i) ground[first + i] = static_cast<Height>(solid[i]);
  }

 private:
  struct Part {
    DensitySampler sampler;
    const float* weights;
    bool mayRise;
    bool weighs = false;  // in the rows in hand
  };

  void start(std::size_t first) {
    first_ = first;
    fresh_ = true;
    DensityRow edges;
    vectorised(target_, [&] {
      for (std::size_t i = 0; i < kRowLength; ++i) edges[i] = blend_.edgeDistance(first + i);
    });
    for (Part& part : parts_) {
      part.weighs =
          std::any_of(part.weights + first, part.weights + first + kRowLength, [](float w) { return w > 0; });
      part.sampler.aimAt(blend_.tile.at.origin() + Column{0, static_cast<int>(first / kTileSide)});
      part.sampler[Density::kEdgeDistance] = edges;
    }
  }

  /// Raises `solid` to heights_ where the blend is solid there.
  void keepSolid(DensityRow& solid) {
    DensityRow sum{};
    for (Part& part : parts_) {
      if (!part.weighs) continue;
      part.sampler[Density::kY] = heights_;
      const DensityRow& density = fresh_ ? part.sampler.sample() : part.sampler.sampleNewHeights();
      vectorised(target_, [&, weights = part.weights + first_] {
        for (std::size_t i = 0; i < kRowLength; ++i) {
          const double weighed = weights[i] * density[i];
          sum[i] += weights[i] > 0 ? weighed : 0;
        }
      });
    }
    fresh_ = false;
    vectorised(target_, [&] {
      for (std::size_t i = 0; i < kRowLength; ++i)
        solid[i] = ((sum[i] > 0) & (heights_[i] > solid[i])) ? heights_[i] : solid[i];
    });
  }

  const Blend& blend_;
  VectorTarget target_;
  std::vector<Part> parts_;
  DensityRow heights_;
  std::size_t first_ = 0;
  bool fresh_ = true;
};
}  // namespace

RaisedLand raiseLand(Assets& assets, std::int64_t seed, const SharedLayout& layout, const Workers& workers) {
  GraphContext context{assets, seed};
  const WorldStructure structure = readWorldStructure(context);
  RaisedLand land{.ground = Grid<Height>::unset(layout, kNoHeight),
                  .biome = chooseBiomes(structure, *layout, workers),
                  .covers = std::vector<Cover>(structure.biomes.size())};
  if (const auto water = context.constants.find("Water"); water != context.constants.end())
    land.sea = static_cast<int>(std::clamp(water->second, 0.0, double{kSkyY})) - 1;
  context.constants["Seam-Sea"] = land.sea;

  std::vector<Density> terrains(structure.biomes.size());
  std::vector<std::uint8_t> appears(structure.biomes.size());
  for (const BiomeCode code : land.biome.values()) appears[code] = 1;
  for (std::size_t code = 0; code < appears.size(); ++code) {
    if (appears[code] == 0) continue;
    const Field biome = requireBiome(assets, structure.biomes[code]);
    terrains[code] = compileDensity(context, biome["Terrain"]["Density"]);
    land.covers[code] = findCover(assets, structure.biomes[code], biome);
  }
  forEachBlend(structure, land.biome, *layout, workers, [&](const Blend& blend) {
    GroundSearch search(terrains, blend, workers.vectorTarget());
    for (std::size_t first = 0; first < kTileArea; first += kRowLength)
      search.find(first, land.ground.tile(blend.tile.number));
  });
  return land;
}
}  // namespace seam
