#include "preview/picture.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "apps/jobs/preview_job.h"
#include "apps/jobs/synth_job.h"
#include "libplanner/dress/surface.h"
#include "libplanner/dress/tree_shapes.h"
#include "preview/map/data_colours.h"
#include "preview/map/lines.h"
#include "preview/palette.h"
#include "preview/solid/iso.h"
#include "preview/solid/section_line.h"

namespace seam {
namespace {
Image draw(const Scene& scene, const Look& look, const Workers& workers = Workers(2)) {
  return std::move(drawScene(scene, look, workers).front());
}

int distance(Rgb a, Rgb b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}
int brightness(Rgb colour) { return colour.r + colour.g + colour.b; }

Scene sceneOf(const Survey& survey, const Config& config = defaultConfig()) {
  Timings timings;
  return planScene(survey, config, Workers(2), timings);
}

const Scene& hills() {
  static const Survey kSurvey{{synthesizeLand({.seed = 3, .size = 300, .baseSize = 64}, Workers(2))}};
  static const Scene kScene = sceneOf(kSurvey);
  return kScene;
}

/// Grass at y 70, from 0,0 to 127,127, with no base.
Survey meadow() {
  const Box box{0, 0, 127, 127};
  Land land(box, TileLayout::covering(box));
  land.blockNames.emplace_back("minecraft:grass_block");
  forEachColumn(box, [&](Column c) {
    land.ground[c] = 70;
    land.keep[c] = Keep::Free;
    land.top[c] = 1;
  });
  return {{land}};
}

Rgb pixelAt(const Image& image, Column c) { return image.row(c.z)[c.x]; }

TEST(Picture, EveryViewIsTheSameOnAnyThreadsAndVectors) {
  for (std::size_t view = 0; view < kViewNames.size(); ++view) {
    const Look look{.view = static_cast<View>(view), .overlays = {0xff}, .scale = 1};
    const Image expected = draw(hills(), look, Workers(1, VectorTarget::Baseline));
    for (const VectorTarget target : usableVectorTargets()) {
      EXPECT_TRUE(draw(hills(), look, Workers(3, target)) == expected) << kViewNames[view];
    }
  }
}

TEST(Picture, ACropShowsWhatTheWholeMapShowsThere) {
  const Box crop{-70, -41, 29, 66};
  const Box& bounds = hills().lands[0].land.bounds;
  const Image whole = draw(hills(), {.scale = 2, .bare = true});
  const Image part = draw(hills(), {.scale = 2, .bare = true, .crop = crop});
  ASSERT_EQ(part.width(), 2 * crop.width());
  ASSERT_EQ(part.height(), 2 * crop.depth());
  const Column corner{2 * (crop.x0 - bounds.x0), 2 * (crop.z0 - bounds.z0)};
  int worst = 0;
  forEachColumn({0, 0, part.width() - 1, part.height() - 1}, [&](Column c) {
    worst = std::max(worst, distance(pixelAt(part, c), pixelAt(whole, corner + c)));
  });
  EXPECT_LE(worst, 8);  // a crown's shading may round to the next step
}

TEST(Picture, SetsEveryPixelAtAnyScale) {
  constexpr Rgb kUnset{255, 0, 255};
  const Workers workers(2);
  for (const View view : {View::Plan, View::Compare, View::Iso, View::Section}) {
    for (const double scale : {1.0 / 64, 0.07, 1.0 / 3, 0.9, 1.0, 1.5, 2.0}) {
      const Panel panel = panelsOf(hills(), {.view = view, .scale = scale, .bare = true}, workers).front();
      Image image(panel.width, panel.height, kUnset);
      panel.draw(Canvas(image));
      EXPECT_FALSE(image.pixels().empty());
      EXPECT_EQ(std::ranges::count(image.pixels(), kUnset), 0) << static_cast<int>(view) << " at " << scale;
    }
  }
}

TEST(Picture, ZonesHaveTheirLegendsColours) {
  const PlannedLand& planned = hills().lands[0];
  const Image image = draw(hills(), {.view = View::Zones, .overlays = {}, .scale = 1, .bare = true});
  std::set<Zone> seen;
  forEachColumn(planned.land.bounds, [&](Column c) {
    const Zone zone = planned.plan.zone[c];
    if (zone == Zone::None) return;
    const Rgb expected = zoneColour(zone, planned.plan.traits[c], planned.plan.water[c] != kNoHeight);
    ASSERT_LE(distance(pixelAt(image, c - planned.land.bounds.northWest()), expected), 44);
    seen.insert(zone);
  });
  EXPECT_THAT(seen, testing::IsSupersetOf({Zone::Lip, Zone::Lagoon, Zone::Bank, Zone::Outer}));
}

TEST(Picture, CutIsOrangeAndFillIsPurple) {
  const PlannedLand& planned = hills().lands[0];
  const Image image = draw(hills(), {.view = View::CutFill, .overlays = {}, .scale = 1, .bare = true});
  std::set<bool> seen;
  forEachColumn(planned.land.bounds, [&](Column c) {
    const int change = planned.landscape().ground(c) - planned.land.ground[c];
    if (std::abs(change) < 2) return;
    const Rgb pixel = pixelAt(image, c - planned.land.bounds.northWest());
    ASSERT_EQ(pixel.r > pixel.b, change < 0);
    seen.insert(change < 0);
  });
  EXPECT_EQ(seen.size(), 2);
}

/// Viénot, Brettel and Mollon's simulation (1999), as matrices on linear RGB.
TEST(Picture, ZoneColoursStayApartForColourBlindReaders) {
  const auto seenAs = [](Rgb colour, bool protan) {
    const auto linear = [](int value) { return std::pow(value / 255.0, 2.2); };
    const double r = linear(colour.r), g = linear(colour.g), b = linear(colour.b);
    const double yellow = protan ? 0.1124 * r + 0.8876 * g : 0.2928 * r + 0.7072 * g;
    const double blue = std::clamp(b + (protan ? 0.004 : -0.0223) * (r - g), 0.0, 1.0);
    return std::pair(255 * std::pow(yellow, 1 / 2.2), 255 * std::pow(blue, 1 / 2.2));
  };
  for (const bool protan : {true, false}) {
    for (std::size_t a = 0; a < kZoneColours.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        const auto first = seenAs(kZoneColours[a], protan);
        const auto second = seenAs(kZoneColours[b], protan);
        EXPECT_GT(std::hypot(first.first - second.first, first.second - second.second), 30)
            << kZoneNames[a] << " and " << kZoneNames[b];
      }
    }
  }
}

TEST(Picture, ShowsShadowsDepthIceSnowLeavesAndHoles) {
  Survey survey = meadow();
  Land& land = survey.lands[0];
  forEachColumn({56, 56, 63, 63}, [&](Column c) { land.ground[c] = 90; });
  const auto pond = [&](Column c, Height floor) {
    forEachColumn(Box::spanning(c, c).grown(4),
                  [&](Column in) { land.ground[in] = floor, land.water[in] = 70; });
  };
  pond({10, 100}, 68);
  pond({30, 100}, 50);
  pond({50, 100}, 50);
  land.marks[Column{50, 100}].set(Mark::Frozen);
  land.marks[Column{100, 10}].set(Mark::Snowy);
  land.canopy[Column{100, 30}] = 6;
  land.ground[Column{100, 100}] = kNoHeight;
  land.keep[Column{100, 100}] = Keep::NotGenerated;

  const Image image = draw(sceneOf(survey), {.view = View::Before, .scale = 1, .bare = true});

  const Rgb grass = pixelAt(image, {20, 20});
  EXPECT_EQ(grass, biomeTints("")[Tint::Grass]);
  EXPECT_LT(brightness(pixelAt(image, {67, 67})), brightness(grass) - 40)
      << "the shadow falls into the next tile";
  EXPECT_EQ(pixelAt(image, {51, 51}), grass);
  EXPECT_LT(brightness(pixelAt(image, {30, 100})), brightness(pixelAt(image, {10, 100})) - 60);
  EXPECT_GT(brightness(pixelAt(image, {50, 100})), 500);
  EXPECT_GT(brightness(pixelAt(image, {100, 10})), 660);
  EXPECT_GT(distance(pixelAt(image, {100, 30}), grass), 20);
  EXPECT_LE(distance(pixelAt(image, {100, 100}), theme::kVoid), 20);
  EXPECT_EQ(pixelAt(image, {101, 101}), grass) << "a hole is no cliff";
}

TEST(Picture, OutlinesTheBaseAndProtectedGround) {
  Survey survey = meadow();
  forEachColumn({40, 40, 63, 80}, [&](Column c) { survey.lands[0].keep[c] = Keep::Base; });
  forEachColumn({100, 100, 110, 110}, [&](Column c) { survey.lands[0].keep[c] = Keep::Protected; });
  const Image image = draw(sceneOf(survey), {.view = View::Before, .scale = 1, .bare = true});
  EXPECT_LE(distance(pixelAt(image, {63, 60}), kBaseLine), 16);
  EXPECT_LE(distance(pixelAt(image, {100, 105}), kProtectedLine), 16);
  EXPECT_EQ(pixelAt(image, {62, 60}), pixelAt(image, {64, 60}));
}

TEST(Picture, DrawsARuinAtItsFootprintAndAPinWhereOneWasRejected) {
  const Survey survey = meadow();
  Scene scene = sceneOf(survey);
  Ruins& ruins = scene.lands[0].ruins;
  ruins.blocks = std::make_shared<BlockTable>();
  Ruin& ruin = ruins.placed.emplace_back(Ruin{"ring", RuinFamily::Eldorado, {60, 71, 60}, {60, 60, 68, 68}});
  forEachColumn(ruin.box, [&](Column c) {
    if (ruin.box.grown(-1).contains(c)) return;
    ruin.footprint.push_back(c);
    ruin.writes.push_back({{c.x, 71, c.z}, ruins.blocks->intern("sandstone")});
  });
  ruins.rejected.push_back({"ring", {20, 71, 20}, "terrain_slope"});
  scene.figures = measure(survey.lands[0], scene.lands[0].plan, ruins, Workers(1));

  const Image plain = draw(scene, {.overlays = {}, .scale = 1, .bare = true});
  const Image usual = draw(scene, {.scale = 1, .bare = true});
  const Image pinned =
      draw(scene, {.overlays = {static_cast<Overlays::Bits>(Overlay::Rejected)}, .scale = 1, .bare = true});

  for (const Column c : ruin.footprint) EXPECT_GT(pixelAt(usual, c).r, pixelAt(usual, c).g);
  EXPECT_EQ(pixelAt(usual, {64, 64}), pixelAt(plain, {64, 64})) << "the ring is hollow";
  EXPECT_EQ(pixelAt(usual, {15, 20}), pixelAt(plain, {15, 20}));
  EXPECT_GT(distance(pixelAt(pinned, {15, 20}), pixelAt(plain, {15, 20})), 60);
  EXPECT_EQ(pixelAt(pinned, {60, 60}), pixelAt(plain, {60, 60}));
  EXPECT_FALSE(draw(scene, {.view = View::Iso, .bare = true}) ==
               draw(scene, {.view = View::Iso, .overlays = {}, .bare = true}));
}

TEST(Picture, FitsAHugeThinBaseToAScreen) {
  const Box box{0, 0, 19'999, 19'999};
  std::vector<TilePos> tiles;
  for (int i = 0; i * kTileSide <= box.x1; ++i) tiles.push_back({i, i});
  const Survey survey{{Land(box, TileLayout::of(tiles))}};
  EXPECT_THAT(draw(sceneOf(survey), {.bare = true}).width(),
              testing::AllOf(testing::Gt(1000), testing::Le(2100)));
}

/// A stone floor at y 0 from 0,0 to 7,7, with a block on its north-east corner.
class Corner final : public BlockView {
 public:
  Corner(BlockTable& blocks, std::string_view state)
      : BlockView(blocks, {0, 8}), mark_(blocks.intern(state)) {}
  [[nodiscard]] BlockId at(BlockPos pos) const override {
    return pos.y == 0 ? stone_ : pos == BlockPos{7, 1, 0} ? mark_ : BlockId::Air;
  }
  [[nodiscard]] int top(Column /*column*/) const override { return 1; }

 private:
  BlockId stone_ = blocks().intern("stone");
  BlockId mark_;
};

struct Blot {
  int pixels = 0;
  double across = 0;  // its middle, as shares of the picture
  double down = 0;
};

Blot redIn(std::string_view state, Side side, double scale) {
  BlockTable blocks;
  const Workers workers(2);
  const Image image = drawBare(
      isoPanel(std::make_shared<Corner>(blocks, state), {{0, 0, 7, 7}, nullptr, 0, side, scale}, workers));
  Blot blot;
  forEachColumn({0, 0, image.width() - 1, image.height() - 1}, [&](Column c) {
    if (pixelAt(image, c).r < 2 * pixelAt(image, c).g) return;
    blot = {blot.pixels + 1, blot.across + (c.x + 0.5) / image.width(),
            blot.down + (c.z + 0.5) / image.height()};
  });
  return {blot.pixels, blot.across / blot.pixels, blot.down / blot.pixels};
}

TEST(Iso, LooksFromEachCorner) {
  for (const double scale : {4.0, 12.0}) {
    EXPECT_GT(redIn("red_wool", Side::SouthEast, scale).across, 0.85);
    EXPECT_LT(redIn("red_wool", Side::NorthWest, scale).across, 0.15);
    EXPECT_LT(redIn("red_wool", Side::SouthWest, scale).down, 0.25);
    EXPECT_GT(redIn("red_wool", Side::NorthEast, scale).down, 0.7);
  }
}

TEST(Iso, DrawsACubeAsARegularHexagonAndSlabsAndStairsAsLess) {
  const int cube = redIn("red_wool", Side::SouthEast, 20).pixels;
  const int stairs = redIn("red_stairs[facing=east]", Side::SouthEast, 20).pixels;
  const int slab = redIn("red_slab", Side::SouthEast, 20).pixels;
  EXPECT_NEAR(cube, 2 * std::sqrt(3.0) * 20 * 20, 50);
  EXPECT_NEAR(slab, cube * 2 / 3.0, 50);
  EXPECT_THAT(stairs, testing::AllOf(testing::Gt(slab + 50), testing::Lt(cube - 50)));
}

TEST(Section, TheDefaultLineRunsFromTheBaseThroughTheLagoon) {
  const PlannedLand& planned = hills().lands[0];
  const auto [from, to] = tellingLine(planned, planned.land.bounds);
  std::set<Zone> zones;
  std::set<Keep> kept;
  for (const Column c : columnsAlong(from, to, planned.land.bounds)) {
    zones.insert(planned.plan.zone[c]);
    kept.insert(planned.landscape().keep(c));
  }
  EXPECT_THAT(kept, testing::Contains(Keep::Base));
  EXPECT_THAT(zones, testing::IsSupersetOf({Zone::Lip, Zone::Lagoon, Zone::Outer}));
}

TEST(Section, ALineIsClippedToTheGridHoweverLong) {
  const std::vector<Column> columns =
      columnsAlong({kWorldReach, -kWorldReach / 2}, {-kWorldReach, kWorldReach / 2}, {-2, -2, 2, 2});
  ASSERT_EQ(columns.size(), 5);
  EXPECT_EQ(columns.front(), (Column{2, -1}));
  EXPECT_EQ(columns.back(), (Column{-2, 1}));
  EXPECT_EQ(columnsAlong({1, 1}, {1, 1}, {-2, -2, 2, 2}).size(), 1);
}

TEST(Palette, ColoursANameByItsLastKnownWords) {
  const auto colour = [](std::string_view name) { return blockSwatch(name).colour; };
  EXPECT_EQ(colour("minecraft:dark_oak_stairs[facing=east]"), colour("dark_oak"));
  EXPECT_NE(colour("dark_oak"), colour("oak"));
  EXPECT_EQ(colour("a_mod:volcanic_sand"), colour("sand"));
  EXPECT_EQ(colour("a_mod:quicksand"), colour("sand"));
  EXPECT_EQ(colour("a_mod:maple_planks"), colour("oak_planks"));
  EXPECT_EQ(colour("a_mod:_"), colour("stone"));
  EXPECT_EQ(blockSwatch("minecraft:mangrove_leaves").tint, Tint::Foliage);
  EXPECT_EQ(blockSwatch("a_mod:origin_grass_block").tint, Tint::Grass);
  EXPECT_EQ(biomeTints("a_mod:cave/lush_desert"), biomeTints("minecraft:desert"));
  EXPECT_NE(biomeTints("minecraft:desert"), biomeTints(""));
}

TEST(Surface, ReshapedGroundIsGrassSnowRockOrFloorExceptOnAPlainSlope) {
  const SurfaceRule calm(defaultConfig());
  const SurfaceRule::Facts raised{.zone = Zone::Outer, .before = 64, .ground = 70};
  EXPECT_EQ(calm(raised), Surface::Grass);
  EXPECT_EQ(calm({.zone = Zone::Outer, .before = 70, .ground = 70}), Surface::Own);
  EXPECT_EQ(calm({.zone = Zone::Bank, .before = 64, .ground = 70, .snowy = true}), Surface::Snow);
  EXPECT_EQ(calm({.zone = Zone::Bank, .before = 64, .ground = 70, .drop = 4}), Surface::Rock);
  EXPECT_EQ(calm({.zone = Zone::Lagoon, .before = 74, .ground = 70, .water = 71}), Surface::Sand);
  EXPECT_EQ(SurfaceRule(defaultConfig(Style::Slope))(raised), Surface::Own);
}

TEST(Trees, StayWithinTheirCrownsWithOneBlockAPlaceAndEveryLeafJoinedOn) {
  for (int i = 0; i < 600; ++i) {
    const Dice dice(i, "tree");
    const Tree tree{
        static_cast<Tree::Kind>(i % 5), {i, 70, -i}, dice.between(1, 9), dice.with(1).between(1, 4)};
    const std::string_view biome = std::array{"minecraft:taiga", "minecraft:savanna", ""}[i / 5 % 3];
    std::set<BlockPos> places;
    std::set<BlockPos> loose;
    for (const auto& [at, state] : growTree(tree, biome, 1)) {
      ASSERT_TRUE(places.insert(at).second) << i;
      const int reach = tree.radius + state.starts_with("minecraft:vine");
      ASSERT_TRUE(Box::spanning(tree.foot.column(), tree.foot.column()).grown(reach).contains(at.column()))
          << i;
      ASSERT_GE(at.y, tree.foot.y) << i;
      if (state.ends_with("_log") || state.ends_with("_leaves")) loose.insert(at);
    }
    ASSERT_GT(std::ssize(loose), tree.height + 3) << i;
    for (std::vector<BlockPos> open{tree.foot}; !open.empty();) {
      const BlockPos at = open.back();
      open.pop_back();
      if (loose.erase(at) == 0) continue;
      for (const BlockPos step : {BlockPos{1, 0, 0}, BlockPos{0, 1, 0}, BlockPos{0, 0, 1}})
        open.insert(open.end(), {at + step, at - step});
    }
    ASSERT_THAT(loose, testing::IsEmpty()) << i;
  }
}
}  // namespace
}  // namespace seam
