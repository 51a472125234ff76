#include "libplanner/synth/synthetic_land.h"

#include "libplanner/field/curves.h"
#include "libplanner/noise/noise.h"
#include "libplanner/seam/scatter.h"
#include "libplanner/synth/base_outline.h"
#include "libplanner/synth/settlement.h"
#include "libplanner/synth/terrain.h"

namespace seam {
namespace {
/// One of the two lands, with its covers' names as the survey numbers them.
struct Era {
  Era(RaisedLand from, Land& land) : raised(std::move(from)) {
    for (const Cover& cover : raised.covers) {
      biomes.push_back(nameNumber(land.biomeNames, cover.biome));
      tops.push_back(nameNumber(land.blockNames, cover.top));
      shores.push_back(nameNumber(land.blockNames, cover.shore));
    }
  }

  RaisedLand raised;
  std::vector<std::uint16_t> biomes;
  std::vector<std::uint16_t> tops;
  std::vector<std::uint16_t> shores;
};

class Splicer {
 public:
  Splicer(Land& land, RaisedLand fresh, RaisedLand old, int lift, Dice dice, const Workers& workers)
      : land_(land),
        new_(std::move(fresh), land),
        old_(std::move(old), land),
        lift_(lift),
        dice_(dice),
        patches_(dice.with("patches"), 36, 3, workers),
        glades_(dice.with("glades"), 70, 2, workers) {}

  void layGround(Tile tile, const BaseOutline& outline, BaseShape shape) const {
    const TileFloats patches = patches_.tile(tile.at);
    const Window<Height, 1> newGround(new_.raised.ground, tile.at);
    const Window<Height, 1> oldGround(old_.raised.ground, tile.at);
    const bool mayBeBase = old_.raised.ground.layout().has(tile.at);
    forEachSquare<ChunkPos>(tile.at.box(), [&](ChunkPos chunk) {
      const bool chunkIsBase = mayBeBase && outline.contains(chunk.origin());
      forEachColumn(chunk.box().clippedTo(land_.bounds), [&](Column c) {
        const bool base = shape == BaseShape::Chunks ? chunkIsBase : mayBeBase && outline.contains(c);
        const Slot within = TileLayout::withinTile(c);
        layColumn(tile.firstSlot() + within, c, base, (base ? oldGround : newGround).at(c), patches[within]);
      });
    });
  }

  void growTrees(Tile tile) const {
    constexpr int kWidest = 3;
    const Box box = tile.at.box();
    std::vector<Column> sites;
    scatter(box.grown(kWidest), dice_.with("trees"), 5, 2, [&](Column c, Dice) { sites.push_back(c); });
    const std::vector<float> glades = glades_.at(sites);
    for (std::size_t i = 0; i < sites.size(); ++i) {
      const Column trunk = sites[i];
      const Slot root = land_.layout().slot(trunk);
      if (land_.top[root] != grass_ || land_.water[root] != kNoHeight) continue;
      const RaisedLand& raised = (land_.keep[root] == Keep::Base ? old_ : new_).raised;
      const Cover& cover = raised.covers[raised.biome[trunk]];
      const Dice dice = dice_.with("tree").at(trunk);
      if (!dice.chance(cover.trees * 1.4 * ease(-0.7F, 0.4F, glades[i])) || isNearBuild(trunk)) continue;
      if (box.contains(trunk)) land_.marks[root].set(Mark::Trunk);
      const int radius = dice.with("crown").chance(cover.conifers ? 0.15 : 0.35) ? kWidest : 2;
      const int top =
          land_.ground[root] + dice.with("height").between(5, 7) + radius - 2 + (cover.conifers ? 3 : 0);
      forEachColumn(around(trunk, radius).clippedTo(box).clippedTo(land_.bounds), [&](Column c) {
        const int squared = squaredLength(c - trunk);
        if (squared > radius * radius + 1) return;
        const int leaves = top - (cover.conifers ? std::min(2 * squared, 3 + squared / 2) : squared / radius);
        land_.canopy[c] =
            static_cast<std::uint8_t>(std::clamp(leaves - land_.ground[c], int{land_.canopy[c]}, 255));
      });
    }
  }

 private:
  /// `own` points into its land's heights, with neighbours; `patch` is noise that breaks up contour lines.
  void layColumn(Slot slot, Column c, bool base, const Height* own, float patch) const {
    constexpr int kRow = Window<Height, 1>::kSide;
    const Era& era = base ? old_ : new_;
    const BiomeCode code = era.raised.biome[c];
    const int sea = land_.seaSurface;
    const int above = *own - era.raised.sea + (base ? lift_ : 0);
    const bool wet = above < 0 && (!base || lift_ >= 0);  // a sunken base is a dry pit
    const auto rise = [&](int step) {
      return own[step] == kNoHeight || own[-step] == kNoHeight ? 0 : std::abs(own[step] - own[-step]);
    };
    const float steepness = real(std::max(rise(1), rise(kRow))) + patch;
    const float wavy = real(above) + 2 * patch;
    const bool snowy = !wet && real(above) + 9 * patch >= real(era.raised.covers[code].snowLine);

    land_.keep[slot] = base ? Keep::Base : Keep::Free;
    land_.ground[slot] = toHeight(sea + above);
    land_.water[slot] = wet ? toHeight(sea) : kNoHeight;
    land_.biome[slot] = era.biomes[code];
    land_.top[slot] = wet                                  ? (wavy < -7 ? gravel_ : era.shores[code])
                      : steepness > 3.4F                   ? stone_
                      : !base && above <= 1 && wavy < 0.2F ? era.shores[code]
                                                           : era.tops[code];
    if (snowy && steepness < 4.4F) land_.marks[slot].set(Mark::Snowy);
  }

  /// Reads `top`, which no tile changes by now, and not the marks.
  [[nodiscard]] bool isNearBuild(Column trunk) const {
    return land_.keep[trunk] == Keep::Base && std::ranges::any_of(std::array{-4, 0, 4}, [&](int x) {
             return std::ranges::any_of(
                 std::array{-4, 0, 4}, [&](int z) { return land_.top[trunk + Column{x, z}] >= firstBuilt_; });
           });
  }

  Land& land_;
  Era new_;
  Era old_;
  int lift_;
  Dice dice_;
  Noise patches_;
  Noise glades_;
  std::uint16_t grass_ = nameNumber(land_.blockNames, "minecraft:grass_block");
  std::uint16_t gravel_ = nameNumber(land_.blockNames, "minecraft:gravel");
  std::uint16_t stone_ = nameNumber(land_.blockNames, "minecraft:stone");
  std::size_t firstBuilt_ = land_.blockNames.size();  // the settlers' blocks come after the land's
};
}  // namespace

Land synthesizeLand(const SynthOptions& options, Assets& newLand, Assets& oldLand, const Workers& workers) {
  const Dice dice(options.seed, "synthetic land");
  const BaseOutline outline(options, newLand.structure()["Seam"]["TwinBases"].flag(false),
                            dice.with("outline"));
  const Box bounds{-options.size / 2, -options.size / 2, (options.size - 1) / 2, (options.size - 1) / 2};
  Land land(bounds, outline.landWithin(bounds, options.band));
  RaisedLand fresh = raiseLand(newLand, options.seed, land.ground.sharedLayout(), workers);
  RaisedLand old = raiseLand(oldLand, static_cast<std::int64_t>(dice.with("old").bits()),
                             outline.tilesWithin(land.layout()), workers);
  land.seaSurface = fresh.sea;

  const Splicer splicer(land, std::move(fresh), std::move(old), options.lift, dice, workers);
  forEachTile(land.layout(), workers, [&](Tile tile) { splicer.layGround(tile, outline, options.shape); });
  settleBase(land, dice.with("houses"));
  forEachTile(land.layout(), workers, [&](Tile tile) { splicer.growTrees(tile); });
  return land;
}
}  // namespace seam
