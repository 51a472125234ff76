#include <fmt/core.h>
#include <gmock/gmock.h>

#include "apps/jobs/seam_mix.h"
#include "apps/jobs/synth_job.h"
#include "libplanner/biome/biome_map.h"
#include "libplanner/field/series.h"
#include "libplanner/seam/planner.h"
#include "libplanner/synth/terrain.h"

namespace seam {
namespace {
/// Single quotes stand for double ones.
std::vector<AssetFile> loneAsset(std::string json) {
  std::ranges::replace(json, '\'', '"');
  return {{"test.json", [json] { return json; }}};
}

WorldStructure structureOf(const std::string& fields) {
  Assets assets(loneAsset("{'Type': 'NoiseRange', " + fields + "}"));
  GraphContext context{assets};
  return readWorldStructure(context);
}

/// The density along a line of points `step` apart.
std::vector<double> densityAlong(const std::string& node, Vec3 from, Vec3 step, std::size_t rows = 1,
                                 VectorTarget target = bestVectorTarget()) {
  const WorldStructure structure = structureOf(
      "'Framework': [{'Type': 'DecimalConstants', 'Entries': [{'Name': 'Base', 'Value': 100}]},"
      " {'Type': 'Positions', 'Entries': [{'Name': 'Two', 'Positions': {'Type': 'List',"
      "  'Positions': [{'X': 3, 'Z': 4}, {'X': -6, 'Z': 8}]}}]}], 'Density': " +
      node);
  DensitySampler sampler(structure.density, target);
  std::vector<double> values;
  while (values.size() < rows * kRowLength) {
    for (std::size_t i = 0; i < kRowLength; ++i) {
      const auto n = static_cast<double>(values.size() + i);
      sampler[Density::kX][i] = from.x + n * step.x;
      sampler[Density::kY][i] = from.y + n * step.y;
      sampler[Density::kZ][i] = from.z + n * step.z;
    }
    for (const double value : sampler.sample()) {
      EXPECT_TRUE(std::isnan(value) || structure.density.result.bounds.contains(value)) << node << value;
      values.push_back(value);
    }
  }
  return values;
}

double densityAt(const std::string& node, Vec3 at = {}) { return densityAlong(node, at, {}).front(); }

std::string nodeOf(std::string_view type, std::string_view fields, std::string_view inputs = "") {
  return fmt::format("{{'Type': '{}', {}{} 'Inputs': [{}]}}", type, fields, fields.empty() ? "" : ",",
                     inputs);
}

constexpr std::string_view kXNode = "{'Type': 'XValue'}";
constexpr std::string_view kXyzNodes = "{'Type': 'XValue'}, {'Type': 'YValue'}, {'Type': 'ZValue'}";
constexpr std::string_view kTenths =
    "'Curve': {'Type': 'Manual', 'Points': [{'In': 10, 'Out': 1}, {'In': 0, 'Out': 0}]}";

TEST(Density, EachNodeGivesItsValue) {
  const std::string xAndSkipped = fmt::format("{}, {{'Type': 'Constant', 'Value': 9, 'Skip': true}}", kXNode);
  const std::vector<std::pair<std::string, double>> cases{
      {nodeOf("Constant", "'Value': -0.3"), -0.3},
      {nodeOf("Constant", "'Value': 5, 'Skip': true"), 0},
      {nodeOf("Cache", "'Skip': true", kXNode), -2},
      {nodeOf("Sum", "", kXyzNodes), 7},
      {nodeOf("Multiplier", "", kXyzNodes), -36},
      {nodeOf("Multiplier", "", xAndSkipped), -2},
      {nodeOf("Min", "", kXyzNodes), -2},
      {nodeOf("Max", "", xAndSkipped), -2},
      {nodeOf("Mix", "", kXyzNodes), 3},
      {nodeOf("Mix", "", "{'Type': 'XValue'}, {'Type': 'ZValue'}, {'Type': 'Constant', 'Value': 0.25}"), 0},
      {nodeOf("Mix", "", kXNode), 0},
      {nodeOf("Normalizer", "'FromMin': -1, 'ToMin': 10, 'ToMax': 20", kXNode), 5},
      {nodeOf("Normalizer", "'ToMin': 10, 'ToMax': 20"), 0},
      {nodeOf("Clamp", "'WallA': 1, 'WallB': -1", kXNode), -1},
      {nodeOf("Floor", "'Limit': 4", kXNode), 4},
      {nodeOf("Ceiling", "'Limit': -4", kXNode), -4},
      {nodeOf("Abs", "", kXNode), 2},
      {nodeOf("Inverter", "", kXNode), 2},
      {nodeOf("Pow", "'Exponent': 2", kXNode), -4},
      {nodeOf("Pow", "'Exponent': 1.5", kXNode), -std::pow(2, 1.5)},
      {nodeOf("Sqrt", "", kXNode), -std::sqrt(2)},
      {nodeOf("AmplitudeConstant", "'Value': 3", kXNode), -6},
      {nodeOf("CurveMapper", kTenths, kXNode), 0},
      {nodeOf("CurveMapper", kTenths, "{'Type': 'ZValue'}"), 0.6},
      {nodeOf("Distance", kTenths), 0.7},
      {nodeOf("Ellipsoid", fmt::format("{}, 'Scale': {{'X': 2, 'Y': 1.5, 'Z': 3}}", kTenths)), 0.3},
      {nodeOf("YOverride", "'Value': 8", "{'Type': 'YValue'}"), 8},
      {nodeOf("Scale", "'ScaleX': -4", kXNode), 0.5},
      {nodeOf("Scale", "'ScaleY': 0", kXNode), 0},
      {nodeOf("Slider", "'SlideX': 5", kXNode), -7},
      {nodeOf("Rotator", "'SpinAngle': 90", kXNode), 6},
      {nodeOf("Rotator", "'NewYAxis': {'X': 1}", kXNode), 3},
      {nodeOf("BaseHeight", "'BaseHeightName': 'Base'"), 100},
      {nodeOf("BaseHeight", "'BaseHeightName': 'Base', 'Distance': true"), -97},
      {nodeOf("BaseHeight", "'BaseHeightName': 'Unknown'"), 0},
      {nodeOf("Angle",
              "'Vector': {'X': 1, 'Z': 1}, 'VectorProvider': {'Type': 'DensityGradient', 'Density': {'Type': "
              "'XValue'}}"),
       45},
      {nodeOf("Sum", "", "{'Type': 'Imported', 'Name': 'x'}, {'Type': 'XValue', 'ExportAs': 'x'}"), -4}};
  for (const auto& [node, value] : cases) EXPECT_NEAR(densityAt(node, {-2, 3, 6}), value, 1e-10) << node;
}

TEST(Density, ANormalizerOfNoWidthIsAStep) {
  const std::string step =
      nodeOf("Clamp", "'WallB': 1", nodeOf("Normalizer", "'FromMin': 5, 'FromMax': 5", kXNode));
  EXPECT_EQ(densityAt(step, {4}), 0);
  EXPECT_EQ(densityAt(step, {6}), 1);
  EXPECT_TRUE(std::isnan(densityAt(step, {5})));
}

TEST(Density, CellsMeasureTheTwoNearestPositions) {
  const auto cells = [](const std::string& type, int reach, const char* function = "Euclidean") {
    return densityAt(
        nodeOf("PositionsCellNoise", fmt::format("'Positions': {{'Type': 'Framework', 'Name': 'Two'}}, "
                                                 "'MaxDistance': {}, 'ReturnType': {{'Type': {}}},"
                                                 " 'DistanceFunction': {{'Type': '{}'}}",
                                                 reach, type, function)));
  };
  const std::string value = "'CellValue', 'DefaultValue': 9, 'Density': {'Type': 'XValue'}";
  EXPECT_EQ(cells(value, 20), 3);
  EXPECT_EQ(cells(value, 4), 9);
  EXPECT_EQ(cells("'Distance'", 20), -0.5);
  EXPECT_EQ(cells("'Distance2'", 20), 0);
  EXPECT_EQ(cells("'Distance2Add'", 20), -0.25);
  EXPECT_EQ(cells("'Distance2Sub'", 20), -0.5);
  EXPECT_EQ(cells("'Distance2Mul'", 20), -0.75);
  EXPECT_EQ(cells("'Distance2Div'", 20), 0);
  EXPECT_EQ(cells("'Distance2Div'", 6), -1);
  EXPECT_EQ(cells("'Distance2Div'", 4), 1);
  EXPECT_DOUBLE_EQ(cells("'Distance'", 20, "Manhattan"), std::sqrt(7) / 10 - 1);
  EXPECT_EQ(cells(fmt::format("'Curve', {}", kTenths), 20), 0.5);
  EXPECT_EQ(cells(fmt::format("'Density', 'Delimiters': [{{'To': 1, 'Density': {}}}]",
                              nodeOf("Anchor", "", kXNode)),
                  20),
            -3);
}

std::vector<std::string> everyNoise() {
  const std::string mesh =
      "{'Type': 'Mesh2D', 'PointGenerator': {'Type': 'Mesh', 'Jitter': 0.5, 'ScaleX': 20}}";
  const std::string cells = "'MaxDistance': 45, 'ReturnType': {'Type': 'Distance2Div'}, 'Positions': ";
  return {
      nodeOf("SimplexNoise2D", "'Scale': 30, 'Octaves': 3, 'Lacunarity': 2, 'Persistence': 0.5"),
      nodeOf("SimplexNoise3D", "'ScaleXZ': 30, 'ScaleY': 9, 'Octaves': 2"),
      nodeOf("CellNoise2D", "'ScaleX': 30, 'ScaleZ': 20, 'Octaves': 2"),
      nodeOf("CellNoise3D", "'ScaleX': 30, 'ScaleY': 9, 'ScaleZ': 20, 'CellType': 'Distance2Div'"),
      nodeOf("FastGradientWarp", "'WarpScale': 50, 'WarpFactor': 9, 'WarpOctaves': 2", "{'Type': 'YValue'}"),
      nodeOf("PositionsCellNoise", cells + mesh),
      nodeOf("PositionsCellNoise",
             cells +
                 "{'Type': 'FieldFunction', 'Delimiters': [{'Max': 1}], 'FieldFunction':"
                 " {'Type': 'SimplexNoise2D'}, 'Positions': " +
                 mesh + "}")};
}

TEST(Density, NoiseDependsOnThePointAloneOnAnyCpuEvenAtTheWorldsBorder) {
  for (const std::string& node : everyNoise()) {
    for (const double step : {1.0, 997.0}) {
      const Vec3 from{29'700'000, 0, -29'999'999};
      const std::vector<double> values = densityAlong(node, from, {step, 0, 1});
      EXPECT_GT(std::set(values.begin(), values.end()).size(), 15U) << node;
      for (const VectorTarget target : usableVectorTargets())
        EXPECT_TRUE(densityAlong(node, from, {step, 0, 1}, 1, target) == values) << node;
      for (int i = 0; i < 256; i += 15)
        EXPECT_EQ(densityAt(node, {from.x + i * step, 0, from.z + i}), values[static_cast<std::size_t>(i)])
            << node;
    }
  }
}

TEST(Density, NoiseHasTheSpreadOfTheGamesNoise) {
  const auto deviation = [](const std::string& node) {
    double squares = 0;
    for (const double value : densityAlong(node, {}, {71.3, 0, 23.9}, 100)) squares += value * value;
    return std::sqrt(squares / (100 * kRowLength));
  };
  // As measured on Gustavson's simplex noise, and on FastNoiseLite 1.1.1's warp.
  EXPECT_NEAR(deviation(nodeOf("SimplexNoise2D", "'Frequency': 0.01")), 0.44, 0.015);
  EXPECT_NEAR(
      deviation(nodeOf("FastGradientWarp", "'WarpScale': 100, 'WarpFactor': 100", "{'Type': 'YValue'}")),
      25.2, 1.5);
}

TEST(Series, AgreeWithTheStandardLibrary) {
  for (int i = -100; i <= 100; ++i) {
    EXPECT_NEAR(arcSine(i / 100.0), std::asin(i / 100.0), 1e-12);
    EXPECT_NEAR(sineOfDegrees(i * 7.3), std::sin(i * 7.3 * kRadiansADegree), 1e-12);
    EXPECT_NEAR(power(101 + i, i / 31.0) / std::pow(101 + i, i / 31.0), 1, 1e-11);
  }
}

/// Each biome's weight in each column of some tiles.
std::map<std::pair<Column, BiomeCode>, float> weightsIn(const WorldStructure& structure, const Box& box) {
  const Workers workers(1);
  const SharedLayout tiles = TileLayout::covering(box);
  std::map<std::pair<Column, BiomeCode>, float> weights;
  forEachBlend(structure, chooseBiomes(structure, *tiles, workers), *tiles, workers, [&](const Blend& blend) {
    forEachColumn(blend.tile.at.box().clippedTo(box), [&](Column c) {
      for (const Blend::Share& share : blend.shares)
        weights[{c, share.biome}] = share.weights[TileLayout::withinTile(c)];
    });
  });
  return weights;
}

TEST(Transitions, WeighANeighbourAsTheGameDoesAndAreHardAtOne) {
  const std::string halves =
      "'Density': {'Type': 'XValue'}, 'Biomes': [{'Biome': 'west', 'Min': -999, 'Max': -1}]";
  auto soft = weightsIn(structureOf(halves), {0, 0, 20, 0});
  for (const auto& [x, share] :
       {std::pair{0, 0.4905}, {4, 0.3408}, {8, 0.2005}, {12, 0.0809}, {15, 0.0161}, {16, 0.0}})
    EXPECT_NEAR((soft[{{x, 0}, 1}]), share, 1e-4) << x;

  auto hard = weightsIn(structureOf(halves + ", 'DefaultTransitionDistance': 1, 'MaxBiomeEdgeDistance': 9"),
                        {-1, 0, 0, 0});
  EXPECT_EQ((hard[{{-1, 0}, 1}]), 1);
  EXPECT_EQ((hard[{{0, 0}, 0}]), 1);
  EXPECT_EQ((hard[{{0, 0}, 1}]), 0);
}

TEST(Transitions, WeightsSumToOneWhereManyBiomesMeet) {
  const WorldStructure structure = structureOf(
      "'Density': {'Type': 'CellNoise2D', 'ScaleX': 25, 'ScaleZ': 25}, 'Biomes': [{'Biome': 'a', 'Max': "
      "-0.5},"
      " {'Biome': 'b', 'Max': 0}, {'Biome': 'c', 'Max': 0.5}]");
  std::map<Column, std::pair<float, int>> sums;
  for (const auto& [key, weight] : weightsIn(structure, {-40, -40, 40, 40})) {
    sums[key.first].first += weight;
    sums[key.first].second += weight > 0 ? 1 : 0;
  }
  ASSERT_EQ(sums.size(), 81U * 81);
  for (const auto& [column, sum] : sums) ASSERT_NEAR(sum.first, 1, 1e-6);
  EXPECT_TRUE(std::ranges::any_of(sums, [](const auto& entry) { return entry.second.second == 4; }));
}

TEST(Terrain, IsTheTopOfTheBlendedDensitiesAndFeelsTheBiomesEdge) {
  const auto curveOfY = [](const char* points) {
    return nodeOf("CurveMapper", fmt::format("'Curve': {{'Points': {}}}", points), "{'Type': 'YValue'}");
  };
  const std::string ramp =
      nodeOf("Sum", "", "{'Type': 'DistanceToBiomeEdge'}, " + curveOfY("[[0, 100.5], [400, -299.5]]"));
  const std::string floating = curveOfY("[[0, 50.5], [150, -99.5], [200, 9], [220, -9]]");
  Assets assets(loneAsset(fmt::format(
      "{{'Density': {}, 'DefaultBiome': 'east', 'Biomes': [{{'Biome': 'West', 'Min': -999, 'Max': -1}}],"
      " 'MaxBiomeEdgeDistance': 40, 'ContentFields': [{{'Type': 'BaseHeight', 'Name': 'Water', 'Y': 80}}],"
      " 'BiomeAssets': {{'east': {{'Terrain': {{'Density': {}}}}}, 'west': {{'Terrain': {{'Density': "
      "{}}}}}}}}}",
      kXNode, ramp, floating)));

  const RaisedLand land = raiseLand(assets, 0, TileLayout::covering({-64, 0, 63, 0}), Workers(1));

  EXPECT_EQ(land.sea, 79);
  EXPECT_EQ((land.ground[Column{-30, 0}]), 209);
  EXPECT_EQ((land.ground[Column{0, 0}]), 75);  // 0.4905 of 50.5, and the rest of 100.5
  EXPECT_EQ((land.ground[Column{20, 0}]), 120);
  EXPECT_EQ((land.ground[Column{60, 0}]), 140);
}

TEST(SeamMix, GivesEachKindItsTreesAndBlendsItsColoursButLeavesTheGround) {
  const Workers workers(2);
  const Land land = synthesizeLand({.size = 448, .baseSize = 128}, workers);
  Config config = defaultConfig();
  const Plan plain = planSeam(land, config, workers);
  config.seamMix = "river_forests";
  const Plan mixed = planSeam(land, config, workers, {}, loadSeamMix(config).get());

  EXPECT_FALSE(plain.mix);
  EXPECT_TRUE(mixed.ground == plain.ground && mixed.water == plain.water);
  std::map<std::string, std::set<Tree::Kind>> grown;
  for (const Tree& tree : mixed.trees) grown[mixed.forestAt(tree.foot.column()).id].insert(tree.kind);
  EXPECT_THAT(grown["ley_deepwood"], testing::Contains(Tree::Kind::Jungle));
  EXPECT_THAT(grown["ley_glade"], testing::AllOf(testing::Contains(Tree::Kind::Bush),
                                                 testing::Not(testing::Contains(Tree::Kind::Jungle))));
  const std::set<ForestColours> colours(mixed.mix->cells.begin(), mixed.mix->cells.end());
  EXPECT_GT(colours.size(), 100U);
  for (const ForestKind& kind : mixed.mix->kinds) EXPECT_EQ(coloursOfTintedBiome(kind.biome), kind.colours);
  EXPECT_TRUE(mixed ==
              planSeam(land, config, Workers(1, VectorTarget::Baseline), {}, loadSeamMix(config).get()));
}
}  // namespace
}  // namespace seam
