// How a structure meets the ground: its `terrain` table, checked. docs/placement.md explains each field.
#pragma once
#include <memory>
#include <optional>
#include <variant>

#include "libplanner/structure/surfaces.h"
#include "libplanner/structure/template.h"

namespace seam {
struct Footprint {
  enum class Source : std::uint8_t { Support, BaseBounds, TemplateBounds, Clearance, Named, Cells };
  enum class Shape : std::uint8_t { AreaMask, Bounds, ConvexHull, RoundedBounds };
  struct Nearness {
    std::string marker;
    int radius = 0;
  };

  Source source = Source::Support;
  std::shared_ptr<const Footprint> named;
  std::vector<Column> cells;
  CellFilter filter;
  std::optional<Nearness> near;
  Shape shape = Shape::AreaMask;
  int cornerRadius = 0;
  int padding = 0;
  int inset = 0;
  bool preserveHoles = false;
};

struct Material {
  struct Layer {
    BlockId block{};
    int weight = 1;
    friend bool operator==(Layer, Layer) = default;
  };
  std::vector<Layer> layers;  // where it is sampled, what to use if no sample is found
  int sampleDepth = 0;        // 1 samples the surface and 2 the subsurface
  friend bool operator==(const Material&, const Material&) = default;
};

enum class BlockTag : std::uint8_t {
  OrdinaryTerrain,
  TerrainAndVegetation,
  Replaceable,
  SolidTerrainMaterial
};

/// What terrain work may overwrite.
struct Clearing {
  enum class Fluids : std::uint8_t { Reject, Replace, Preserve };
  std::optional<BlockTag> preset;
  BlockSet blocks;
  BlockSet excludedBlocks;
  std::vector<BlockTag> tags;
  std::vector<BlockTag> excludedTags;
  bool matchAll = false;
  Fluids fluids = Fluids::Reject;
  int maxBlocks = 4096;
};

/// A foundation's edge or a terrace's transition.
struct Skirt {
  enum class Type : std::uint8_t { Hard, Stepped, Blended, Natural, Authored, Graded };
  Type type = Type::Hard;
  int radius = 0;
  int step = 1;
  std::shared_ptr<const Footprint> mask;
};

struct Foundation {
  Footprint footprint;
  Skirt edge;
  Material cap;
  Material fill;
  Material edgeMaterial;
  int maxDepth = 6;
  int maxUnsupportedSpan = 0;
  double requireSupportRatio = 0;
  Clearing clearing;
};

struct Terrace {
  Footprint footprint;
  Skirt transition;
  bool blendMarkers = false;  // the flat spelling also blends terrain_blend columns
  int maxCutDepth = 3;
  int maxFillDepth = 6;
  Material top;
  Material fill;
  Clearing clearing;
};

struct Conform {
  std::optional<Footprint> columns;  // nothing where markers alone select
  std::string source = "markers";
  bool unknownMask = false;
  int maxDisplacement = 4;
  int maxStep = 1;
  int smoothingRadius = 0;
  int smoothingPasses = 0;
  bool allowEmpty = true;
};

struct Excavation {
  struct Bound {
    bool fromSurface = false;
    int offset = 0;
  };
  struct Extrusion {
    Footprint footprint;
    Bound from;
    Bound to;
  };
  struct ClearanceMarkers {};
  using Cells = std::vector<BlockPos>;
  using Volume = std::variant<Extrusion, BlockBox, Cells, ClearanceMarkers>;

  std::vector<Volume> volumes;
  Clearing clearing;
};

struct Terrain {
  enum class Mode : std::uint8_t { Exact, Fit, Foundation, Terrace, Conform };
  enum class Anchor : std::uint8_t { Median, Minimum, Maximum, Mean, Center, Percentile, Requested };
  static constexpr auto kModeNames =
      std::to_array<std::string_view>({"exact", "fit", "foundation", "terrace", "conform"});

  Mode mode = Mode::Exact;
  Sampler surface = Sampler::Solid;
  Anchor anchor = Anchor::Requested;
  double percentile = 0.5;
  int maxSlope = 2;
  int maxStep = 2;
  double requireSupportRatio = 0;
  int verticalOffset = 0;

  std::optional<Foundation> foundation;
  std::optional<Terrace> terrace;
  std::optional<Conform> conform;
  std::optional<Excavation> excavation;
};

/// An absent table is exact placement. Throws InputError.
[[nodiscard]] Terrain readTerrain(const Field& table, const Template& owner, BlockTable& blocks);
}  // namespace seam
