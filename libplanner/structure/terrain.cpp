#include "libplanner/structure/terrain.h"

#include <fmt/core.h>

#include "libplanner/structure/excavation_reader.h"
#include "libplanner/structure/terrain_parts.h"

namespace seam {
namespace {
constexpr auto kSkirtTypes =
    std::to_array<std::string_view>({"hard", "stepped", "blended", "natural", "authored", "graded"});

[[noreturn]] void failConflict(const Field& flat, const Field& nested) {
  flat.fail(fmt::format("it disagrees with the nested {}", nested.key()),
            "keep one of the two, or make them equal");
}

/// A number that has a flat and a nested spelling.
int readEither(const Field& flat, const Field& nested, IntRange range, int fallback) {
  if (flat && nested && flat.integer(range) != nested.integer(range)) failConflict(flat, nested);
  return (nested ? nested : flat).integer(range, fallback);
}

class TerrainReader {
 public:
  TerrainReader(const Field& table, const Template& owner, BlockTable& blocks)
      : table_(table), footprints_(table["masks"], owner), blocks_(blocks) {}

  Foundation foundation() {
    const Field nested = table_["foundation"];
    nested.only({"footprint", "edge", "material", "capMaterial", "edgeMaterial", "fillMaterial", "maxDepth",
                 "replace", "fluids", "maxUnsupportedSpan", "requireSupportRatio", "maxBlocks"});
    const Field edge = nested["edge"];
    edge.only({"type", "stepEvery", "maxExpansion", "mask"});
    const Material all = material(nested["material"], {{{blocks_.intern("minecraft:cobblestone"), 1}}});
    return {
        .footprint = footprints_.read(nested["footprint"], Footprint::Source::Support),
        .edge =
            withMask(edge, {edge["type"].choice(std::span(kSkirtTypes).first(5), Skirt::Type::Hard),
                            edge["maxExpansion"].integer({0, 8}, 0), edge["stepEvery"].integer({1, 16}, 1)}),
        .cap = readMaterial(nested["capMaterial"], all, blocks_),
        .fill = readMaterial(nested["fillMaterial"], all, blocks_),
        .edgeMaterial = readMaterial(nested["edgeMaterial"], all, blocks_),
        .maxDepth = readEither(table_["maxFoundationDepth"], nested["maxDepth"], {1, 32}, 6),
        .maxUnsupportedSpan = nested["maxUnsupportedSpan"].integer({0, 32}, 0),
        .requireSupportRatio = nested["requireSupportRatio"].ratio(0),
        .clearing = readClearing(nested, BlockTag::TerrainAndVegetation, "replace", blocks_),
    };
  }

  Terrace terrace() {
    const Field nested = table_["terrace"];
    nested.only({"footprint", "transition", "maxCutDepth", "maxFillDepth", "topMaterial", "fillMaterial",
                 "replace", "fluids", "maxBlocks"});
    const Field transition = nested["transition"];
    transition.only({"type", "radius", "maxStep", "mask"});
    const Skirt::Type unstated = !nested || table_["blendRadius"] ? Skirt::Type::Graded : Skirt::Type::Hard;
    Terrace terrace{
        .footprint = footprints_.read(nested["footprint"],
                                      nested ? Footprint::Source::Support : Footprint::Source::BaseBounds),
        .transition =
            withMask(transition, {transition["type"].choice(kSkirtTypes, unstated),
                                  readEither(table_["blendRadius"], transition["radius"], {0, 8}, 0),
                                  readEither(table_["maxBlendStep"], transition["maxStep"], {1, 8}, 1)}),
        .blendMarkers = !nested,
        .maxCutDepth = readEither(table_["maxCutDepth"], nested["maxCutDepth"], {0, 16}, 3),
        .maxFillDepth = readEither(table_["maxFillDepth"], nested["maxFillDepth"], {0, 16}, nested ? 6 : 3),
        .top = material(nested["topMaterial"], sampledMaterial(1, blocks_)),
        .fill = material(nested["fillMaterial"], sampledMaterial(2, blocks_)),
        .clearing = readClearing(nested, BlockTag::OrdinaryTerrain, "replace", blocks_),
    };
    const Field footprint = nested["footprint"];
    terrace.footprint.padding = footprint.isTable()
                                    ? readEither(table_["padding"], footprint["padding"], {0, 8}, 0)
                                    : table_["padding"].integer({0, 8}, 0);
    return terrace;
  }

  Conform conform(int terrainStep) {
    const Field nested = table_["conform"];
    nested.only({"columns", "maxDisplacement", "maxStep", "smoothing", "allowEmpty"});
    Conform conform{.maxDisplacement =
                        readEither(table_["maxConformDisplacement"], nested["maxDisplacement"], {1, 16}, 4),
                    .maxStep = nested ? nested["maxStep"].integer({0, 8}, 1) : terrainStep,
                    .allowEmpty = nested["allowEmpty"].flag(!nested)};
    if (const Field smoothing = nested["smoothing"]) {
      smoothing.only({"radius", "passes"});
      conform.smoothingRadius = smoothing["radius"].integer({1, 4}, 1);
      conform.smoothingPasses = smoothing["passes"].integer({1, 8}, 1);
    }
    const Field columns = nested["columns"];
    if (nested && !columns) columns.expected(R"("support", "markers", a mask's name or a footprint)");
    if (!columns || (columns.isText() && columns.text() == "markers")) return conform;
    const Field source = columns.isText() ? columns : columns[columns["name"] ? "name" : "source"];
    conform.source = source ? source.text() : "support";
    conform.unknownMask = footprints_.unknownMaskOf(columns).has_value();
    if (!conform.unknownMask) conform.columns = footprints_.read(columns, Footprint::Source::Support);
    return conform;
  }

  Excavation excavation() { return readExcavation(table_["excavation"], footprints_, blocks_); }

 private:
  /// A nested material, for which the flat foundationBlock can stand.
  Material material(const Field& nested, const Material& fallback) {
    const Field block = table_["foundationBlock"];
    if (!block) return readMaterial(nested, fallback, blocks_);
    Material flat = solidMaterial(block, table_["foundationMeta"].integer(kMetadata, 0), blocks_);
    if (readMaterial(nested, flat, blocks_) != flat) failConflict(block, nested);
    return flat;
  }

  Skirt withMask(const Field& table, Skirt skirt) {
    if (skirt.type == Skirt::Type::Authored || table["mask"]) skirt.mask = footprints_.named(table["mask"]);
    return skirt;
  }

  Field table_;
  FootprintReader footprints_;
  BlockTable& blocks_;
};

/// A flat field that another mode would read is still held to its range.
void checkFlatFields(const Field& table) {
  const std::pair<std::string_view, IntRange> ranges[]{
      {"foundationMeta", kMetadata}, {"maxFoundationDepth", {1, 32}},
      {"maxCutDepth", {0, 16}},      {"maxFillDepth", {0, 16}},
      {"padding", {0, 8}},           {"blendRadius", {0, 8}},
      {"maxBlendStep", {1, 8}},      {"maxConformDisplacement", {1, 16}}};
  for (const auto& [key, range] : ranges) std::ignore = table[key].integer(range, 0);
}
}  // namespace

Terrain readTerrain(const Field& table, const Template& owner, BlockTable& blocks) {
  using enum Terrain::Mode;
  table.only({"mode",
              "surface",
              "anchor",
              "percentile",
              "maxSlope",
              "maxStep",
              "requireSupportRatio",
              "verticalOffset",
              "masks",
              "foundation",
              "terrace",
              "conform",
              "excavation",
              "foundationBlock",
              "foundationMeta",
              "maxFoundationDepth",
              "maxCutDepth",
              "maxFillDepth",
              "padding",
              "blendRadius",
              "maxBlendStep",
              "maxConformDisplacement"});
  checkFlatFields(table);
  Terrain terrain;
  terrain.mode = table["mode"].choice(Terrain::kModeNames, Exact);
  for (const Terrain::Mode mode : {Foundation, Terrace, Conform}) {
    const std::string_view name = Terrain::kModeNames[static_cast<std::size_t>(mode)];
    if (table[name] && terrain.mode != mode)
      table[name].fail("it belongs to another mode", fmt::format("set mode to \"{}\"", name));
  }
  const Field surface = table["surface"];
  if (!(surface.isText() && surface.text() == "exact" && terrain.mode == Exact)) {
    terrain.surface = static_cast<Sampler>(surface.word(kSamplerNames, 1) % 4);
  }
  terrain.anchor = table["anchor"].choice(
      std::to_array<std::string_view>({"median", "minimum", "maximum", "mean", "center", "percentile"}),
      terrain.mode == Conform ? Terrain::Anchor::Requested : Terrain::Anchor::Median);
  terrain.percentile = table["percentile"].ratio(0.5);
  terrain.maxSlope = table["maxSlope"].integer({0, 32}, 2);
  terrain.maxStep = table["maxStep"].integer({0, 32}, terrain.maxSlope);
  terrain.requireSupportRatio = table["requireSupportRatio"].ratio(terrain.mode == Fit ? 0.5 : 0);
  terrain.verticalOffset = table["verticalOffset"].integer({-32, 32}, 0);

  TerrainReader reader(table, owner, blocks);
  if (terrain.mode == Foundation) terrain.foundation = reader.foundation();
  if (terrain.mode == Terrace) terrain.terrace = reader.terrace();
  if (terrain.mode == Conform) terrain.conform = reader.conform(terrain.maxStep);
  // Conform has limits of its own, which the usual slope would make pointless.
  if (terrain.conform && !table["maxSlope"]) terrain.maxSlope = kHighestY - kLowestY;
  // Without a nested table, maxStep is the limit between moved columns, and nothing more.
  if (terrain.conform && (!table["conform"] || !table["maxStep"])) terrain.maxStep = terrain.maxSlope;
  if (table["excavation"]) terrain.excavation = reader.excavation();
  return terrain;
}
}  // namespace seam
