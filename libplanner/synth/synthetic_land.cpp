#include "libplanner/synth/synthetic_land.h"

#include "libplanner/field/curves.h"
#include "libplanner/noise/noise.h"
#include "libplanner/seam/scatter.h"

namespace seam {
namespace {
constexpr Height kSea = 62;
constexpr int kDiagonalHalfWidth = 16;

// Places in the land's lists of names.
enum Block : std::uint16_t { kGrass = 1, kSand, kGravel, kStone, kPlanks };
enum Biome : std::uint16_t { kPlains = 1, kForest, kRiver };

/// One world generator.
class Terrain {
 public:
  Terrain(Dice dice, float height, float relief, const Workers& workers)
      : height_(height),
        relief_(relief),
        continents_(dice.with("continents"), 700, 2, workers),
        hills_(dice.with("hills"), 150, 4, workers),
        rivers_(dice.with("rivers"), 420, 3, workers) {}

  [[nodiscard]] TileFloats ground(TilePos at) const {
    TileFloats heights = hills_.tile(at);
    const TileFloats continents = continents_.tile(at);
    const TileFloats rivers = rivers_.tile(at);
    for (std::size_t i = 0; i < kTileArea; ++i) {
      const float land =
          height_ + relief_ * (1.4F * continents[i] + heights[i] * (0.7F + 0.5F * continents[i]));
      const float riverBed = height_ - 14;
      heights[i] = mix(std::min(land, riverBed), land, ease(-0.02F, 0.16F, std::abs(rivers[i])));
    }
    return heights;
  }

 private:
  float height_;
  float relief_;
  Noise continents_;
  Noise hills_;
  Noise rivers_;
};

class Generator {
 public:
  Generator(const SynthOptions& options, const Workers& workers)
      : options_(options),
        dice_(options.seed, "synthetic land"),
        bounds_{-options.size / 2, -options.size / 2, (options.size - 1) / 2, (options.size - 1) / 2},
        baseSize_(options.baseSize > 0 ? options.baseSize
                                       : std::max(options.size - 2 * options.band, options.size / 4)),
        baseBox_{-baseSize_ / 2, -baseSize_ / 2, (baseSize_ - 1) / 2, (baseSize_ - 1) / 2},
        newLand_(dice_.with("new"), 71, 13, workers),
        oldLand_(dice_.with("old"), real(78 + options.lift), 5, workers),
        woods_(dice_.with("woods"), 160, 2, workers) {}

  [[nodiscard]] Land generate(const Workers& workers) const {
    Land land(bounds_, layout());
    land.seaSurface = kSea;
    land.blockNames = {"",
                       "minecraft:grass_block",
                       "minecraft:sand",
                       "minecraft:gravel",
                       "minecraft:stone",
                       "minecraft:oak_planks"};
    land.biomeNames = {"", "minecraft:plains", "minecraft:forest", "minecraft:river"};
    forEachTile(land.layout(), workers, [&](Tile tile) { raiseGround(land, tile); });
    for (const TilePos tile : land.layout().tiles()) buildHouses(land, tile);
    forEachTile(land.layout(), workers, [&](Tile tile) { growTrees(land, tile); });
    return land;
  }

 private:
  [[nodiscard]] SharedLayout layout() const {
    if (options_.shape != BaseShape::Diagonal) return TileLayout::covering(bounds_);
    std::vector<TilePos> tiles;
    for (int along = baseBox_.x0; along <= baseBox_.x1 + kDiagonalHalfWidth; along += kDiagonalHalfWidth) {
      forEachSquare<TilePos>(around({along, along}, options_.band + kDiagonalHalfWidth).clippedTo(bounds_),
                             [&](TilePos tile) { tiles.push_back(tile); });
    }
    return TileLayout::of(std::move(tiles));
  }

  [[nodiscard]] bool inBase(Column c) const {
    if (options_.shape == BaseShape::Square) return baseBox_.contains(c);
    if (options_.shape == BaseShape::Diagonal)
      return baseBox_.contains(c) && std::abs(c.x - c.z) <= kDiagonalHalfWidth;
    // Whole chunks in a ragged round, as a selection of them would be.
    const Column middle = ChunkPos::of(c).origin() + Column{8, 8};
    const double radius = std::max(baseSize_ / 2 - 8 - dice_.with("outline").at(middle).between(0, 20), 12);
    return static_cast<double>(middle.x) * middle.x + static_cast<double>(middle.z) * middle.z <=
           radius * radius;
  }

  void raiseGround(Land& land, Tile tile) const {
    const TileFloats newGround = newLand_.ground(tile.at);
    const TileFloats oldGround = oldLand_.ground(tile.at);
    const TileFloats woods = woods_.tile(tile.at);
    tile.forEachColumn([&](Slot slot, Column c) {
      if (!bounds_.contains(c)) return;
      const bool base = inBase(c);
      const Height ground = toHeight((base ? oldGround : newGround)[slot % kTileArea]);
      const bool wet = ground < kSea && !(base && options_.lift < 0);
      land.keep[slot] = base ? Keep::Base : Keep::Free;
      land.ground[slot] = ground;
      land.water[slot] = wet ? kSea : kNoHeight;
      land.top[slot] = wet && ground < kSea - 4  ? kGravel
                       : !base && ground <= kSea ? kSand
                       : !base && ground > 96    ? kStone
                                                 : kGrass;
      land.biome[slot] = wet ? kRiver : !base && woods[slot % kTileArea] > 0 ? kForest : kPlains;
    });
  }

  void buildHouses(Land& land, TilePos tile) const {
    scatter(tile.box(), dice_.with("houses"), 26, 13, [&](Column c, Dice dice) {
      const int halfWidth = dice.with("width").between(2, 5);
      const int halfDepth = dice.with("depth").between(2, 4);
      const Box house{c.x - halfWidth, c.z - halfDepth, c.x + halfWidth, c.z + halfDepth};
      bool fits = dice.with("built").chance(0.6);
      forEachColumn(house.grown(4), [&](Column near) {
        fits = fits && land.keep[near] == Keep::Base && land.water[near] == kNoHeight;
      });
      if (!fits) return;
      const int eaves = land.ground[c] + 4;
      forEachColumn(house, [&](Column roof) {
        land.ground[roof] = toHeight(eaves + halfDepth - std::abs(roof.z - c.z));
        land.top[roof] = kPlanks;
        land.marks[roof].set(Mark::Built);
      });
    });
  }

  void growTrees(Land& land, Tile tile) const {
    constexpr int kCrown = 2;
    const Box box = tile.at.box();
    scatter(box.grown(kCrown), dice_.with("trees"), 6, 2, [&](Column trunk, Dice dice) {
      const Slot root = land.layout().slot(trunk);
      const double density = land.biome[root] == kForest ? 0.7 : 0.03;
      if (land.top[root] != kGrass || land.water[root] != kNoHeight || !dice.with("thin").chance(density))
        return;
      const int top = land.ground[root] + dice.with("height").between(5, 8);
      if (box.contains(trunk)) land.marks[root].set(Mark::Trunk);
      forEachColumn(around(trunk, kCrown).clippedTo(box).clippedTo(bounds_), [&](Column c) {
        const int squared = squaredLength(c - trunk);
        if (squared > kCrown * kCrown + 1) return;
        land.canopy[c] = static_cast<std::uint8_t>(
            std::clamp(top - squared / 2 - land.ground[c], int{land.canopy[c]}, 255));
      });
    });
  }

  SynthOptions options_;
  Dice dice_;
  Box bounds_;
  int baseSize_;
  Box baseBox_;
  Terrain newLand_;
  Terrain oldLand_;
  Noise woods_;
};
}  // namespace

Land synthesizeLand(const SynthOptions& options, const Workers& workers) {
  return Generator(options, workers).generate(workers);
}
}  // namespace seam
