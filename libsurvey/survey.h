// Facts about the land round a base. Nothing here depends on the seed or the look, so one survey serves
// every config.
#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "libsurvey/flags.h"
#include "libsurvey/grid.h"

namespace seam {
/// The codes are those of the survey's and the export's `keep`.
enum class Keep : std::uint8_t { Free, Base, Protected, NotGenerated };

enum class Mark : std::uint8_t {
  Built = 1,      // a player's build that stays stands in this column
  Structure = 2,  // a piece of a generated structure that stays is at or near the surface here
  Wearable = 4,   // base that is only margin, which the planner may wear away
  Trunk = 8,      // a tree stands here
  Frozen = 16,    // the water's top block is ice
  Snowy = 32,     // a snow layer lies on the ground
  Lava = 64,      // lava stands on the ground
  Damaged = 128,  // the chunk could not be read: no ground, and never touched
};
using Marks = Flags<Mark>;

/// Something that was built, by players or by the world's generator.
struct Feature {
  enum class Origin : std::uint8_t { Player, Structure };
  enum class Fate : std::uint8_t {
    Kept,     // its columns are base or protected, and marked Built or Structure
    Buried,   // it lies deep, and its columns are free: the planner protects it if a cut would come near
    Cleared,  // a little thing, which a fold removes if it reshapes the ground there
  };
  Origin origin = Origin::Player;
  Fate fate = Fate::Kept;
  std::string name;  // the structure's id, or a build's commonest block
  BlockBox box;
  int blocks = 0;  // built blocks, where they were counted
  friend bool operator==(const Feature&, const Feature&) = default;
};

struct ChunkFacts {
  ChunkPos at;
  int dataVersion = 0;
  std::int64_t inhabitedTicks = 0;
  friend bool operator==(const ChunkFacts&, const ChunkFacts&) = default;
};

/// One grid of a survey: a base, or bases whose bands meet. All layers share one layout. Columns outside
/// `bounds`, or in tiles that the layout lacks, are not generated.
struct Land {
  Land() = default;
  /// Nothing generated yet.
  Land(const Box& extent, const SharedLayout& layout)
      : bounds(extent),
        ground(layout, kNoHeight),
        water(layout, kNoHeight),
        keep(layout, Keep::NotGenerated),
        marks(layout, {}),
        top(layout, 0),
        biome(layout, 0),
        canopy(layout, 0) {}

  /// Calls visit(name, layer) for each layer of a Land or a const Land. The saved forms rely on the order.
  template <class Self, class Visit>
  static void forEachLayer(Self& land, Visit&& visit) {
    visit("ground", land.ground);
    visit("water", land.water);
    visit("keep", land.keep);
    visit("marks", land.marks);
    visit("top", land.top);
    visit("biome", land.biome);
    visit("canopy", land.canopy);
  }

  [[nodiscard]] const TileLayout& layout() const { return ground.layout(); }

  Box bounds;
  int seaSurface = 62;
  Box area;      // the one stretch to mend; empty for all of it
  int band = 0;  // how far from the base, along x and z, the world was read; 0 if unknown

  Grid<Height> ground;  // the top solid block; kNoHeight exactly where `keep` is NotGenerated
  Grid<Height> water;   // the top block of the water on that ground, above it; kNoHeight if dry
  Grid<Keep> keep;      // before any margin that depends on the seed
  Grid<Marks> marks;
  Grid<std::uint16_t> top;    // the block at `ground`, in blockNames
  Grid<std::uint16_t> biome;  // at `ground`, in biomeNames
  Grid<std::uint8_t> canopy;  // how far the highest leaves are above `ground`; 0 under open sky

  // Modern names without properties, such as "minecraft:grass_block". Entry 0 is "", for unknown.
  std::vector<std::string> blockNames{""};
  std::vector<std::string> biomeNames{""};
  std::vector<Feature> features;
  std::vector<ChunkFacts> chunks;

  friend bool operator==(const Land&, const Land&) = default;
};

struct Survey {
  std::vector<Land> lands;
  friend bool operator==(const Survey&, const Survey&) = default;
};
}  // namespace seam
