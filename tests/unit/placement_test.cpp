#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "libplanner/structure/results.h"
#include "tests/support/placing.h"

namespace seam::test {
namespace {
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string kSlab = "{type:fill,from:[-2,0,-2],to:[2,0,2],state:floor}";
const std::string kPit = "[1,62,0,1,63,0] air";
const std::string kMound = "[1,64,0,1,65,0] stone";
const std::string kDig = "excavation:{volumes:[{shape:box,min:[0,-2,0],max:[1,-1,0]}]";
const std::string kFoundation = "mode:foundation,anchor:maximum";
const std::string kTerrace = "mode:terrace,anchor:minimum";

/// Another view, with nothing loaded east of x 0.
class HalfLoaded final : public BlockView {
 public:
  explicit HalfLoaded(const BlockView& whole) : BlockView(whole.blocks(), whole.heights()), whole_(whole) {}
  [[nodiscard]] BlockId at(BlockPos pos) const override { return pos.x > 0 ? BlockId::Air : whole_.at(pos); }
  [[nodiscard]] int top(Column c) const override { return c.x > 0 ? kNoHeight : whole_.top(c); }

 private:
  const BlockView& whole_;
};

TEST(Placement, GivesEachReasonForItsOwnCause) {
  const std::vector<std::pair<std::string, Sketch>> cases{
      {"terrain_unreadable", {"mode:fit,surface:fluid_surface"}},
      {"terrain_slope", {"mode:fit,maxSlope:1", kPit}},
      {"terrain_step", {"mode:fit,maxStep:1", kPit}},
      {"terrain_support", {"mode:fit,requireSupportRatio:1", kPit}},
      {"terrain_mutation_budget", {kFoundation + ",foundation:{maxBlocks:1}", kPit}},
      {"foundation_invalid_footprint",
       {kFoundation + ",foundation:{footprint:{padding:2},maxUnsupportedSpan:6}"}},
      {"foundation_too_deep", {kFoundation + ",maxFoundationDepth:1", kPit}},
      {"foundation_protected_block", {kFoundation + ",verticalOffset:-1", kPit + ";[1,61,0,1,61,0] bedrock"}},
      {"foundation_tile_collision", {kFoundation + ",verticalOffset:-1", kPit + ";[1,61,0,1,61,0] chest"}},
      {"foundation_fluid_collision",
       {kFoundation + ",foundation:{fluids:preserve}", "[1,63,0,1,63,0] water"}},
      {"terrace_invalid_footprint", {kTerrace + ",terrace:{footprint:{source:clearance}}"}},
      {"terrace_cut_limit", {kTerrace + ",maxCutDepth:1", kMound}},
      {"terrace_fill_limit", {"mode:terrace,verticalOffset:4"}},
      {"terrace_grade_limit", {"mode:terrace,verticalOffset:3,blendRadius:1"}},
      {"terrace_protected_block", {kTerrace, "[1,64,0,1,64,0] clay"}},
      {"terrace_tile_collision", {kTerrace, kMound + ";[1,65,1,1,65,1] chest"}},
      {"terrace_fluid_collision", {kTerrace, kMound + ";[1,64,1,1,64,1] lava"}},
      {"excavation_invalid_volume", {"excavation:{from:0,to:'surface-1'}"}},
      {"excavation_too_large", {kDig + ",maxBlocks:3}"}},
      {"excavation_protected_block", {kDig + ",replace:{preset:ordinary_terrain,excludeBlocks:[stone]}}"}},
      {"excavation_tile_collision", {kDig + "}", "[0,62,0,0,62,0] spawner"}},
      {"excavation_fluid_collision", {kDig + "}", "[0,62,0,0,62,0] water"}},
      {"conform_empty_selection", {"mode:conform,conform:{columns:markers}"}},
      {"conform_unknown_mask", {"mode:conform,conform:{columns:roads}"}},
      {"conform_selector_invalid", {"mode:conform,conform:{columns:{inset:1}}"}},
      {"conform_displacement_limit", {"mode:conform,conform:{columns:support,maxDisplacement:1}", kPit}},
      {"conform_step_limit", {"mode:conform,conform:{columns:support}", kPit}},
      {"site_wrong_surface_relation", {"", kPit, "site:land_surface"}},
      {"site_wrong_medium", {"", "", "site:{medium:water}"}},
      {"site_fluid_coverage", {"", "[1,64,0,2,64,0] water", "site:{type:land_surface,maxFluidCoverage:0.5}"}},
      {"site_fluid_depth", {"", "[0,64,0,2,65,0] water", "site:{type:underwater,minFluidDepth:3}"}},
      {"site_depth", {"verticalOffset:-3", kMound, "site:{type:underground,maxDepthBelowSurface:4}"}},
      {"site_insufficient_cover", {"verticalOffset:-3", "", "site:{type:underground,minSolidCover:3}"}},
      {"site_insufficient_cavity", {"verticalOffset:-3", "", "site:{minExistingAirRatio:0.1}"}},
      {"site_sky_mismatch", {"", "[0,70,0,0,70,0] oak_leaves", "site:{requireSky:true}"}},
      {"out_of_bounds", {"mode:fit", "", "height:100"}},
      {"protected", {"", "[1,64,0,1,64,0] chest"}},
      {"blocked",
       {.elements = kSlab + ",{type:block,pos:[0,2,0],state:floor}",
        .templateMore = "processors:[{type:deposit,key:a,with:gold,onConflict:error,distance:2}]"}},
      {"budget_exceeded", {kDig + "}", "", "", "{type:fill,from:[0,0,0],to:[31,7,31],state:floor}"}},
      {"no_changes", {"", "", "processors:{decay:1}"}},
      {"loot_target_missing", {.elements = kSlab + ",{type:loot,pos:[0,0,0],items:[]}"}},
  };
  std::set<std::string> provoked;
  for (const auto& [reason, sketch] : cases) {
    const Trial trial(sketch);
    EXPECT_EQ(trial.outcome(), reason);
    EXPECT_TRUE(trial.placement.writes.empty()) << reason;
    EXPECT_NE(trial.detail("terrainRejectedPosition"), "") << reason;
    provoked.insert(trial.outcome());
  }
  for (const auto& [reason, terrain] :
       {std::pair{Reason::ExcavationUnreadable, kDig + "}"}, {Reason::UnloadedChunk, ""}}) {
    const Trial trial({terrain});
    EXPECT_EQ(trial.declared.planIn(HalfLoaded(trial.declared.world())).rejection, reason);
    provoked.emplace(nameOf(reason));
  }
  // The other two belong to placement rules, and the tests of `seam place` provoke them.
  provoked.insert({"invalid_ground", "wrong_biome"});
  EXPECT_EQ(provoked, std::set<std::string>(kReasonNames.begin(), kReasonNames.end()));
}

TEST(Placement, FindsEachAnchor) {
  const std::string steps = "[0,63,0,0,63,0] air;[2,64,0,2,67,0] stone";  // surfaces 63, 64, 68
  for (const auto& [anchor, y] : std::map<std::string, int>{{"minimum", 63},
                                                            {"maximum", 68},
                                                            {"median", 64},
                                                            {"mean", 65},
                                                            {"center", 63},
                                                            {"percentile,percentile:0.75", 68}}) {
    EXPECT_EQ(Trial({"mode:fit,maxSlope:8,requireSupportRatio:0,anchor:" + anchor, steps}).placement.origin.y,
              y)
        << anchor;
  }
}

TEST(Placement, ShapesFootprints) {
  const std::string ring =
      "{type:shell,from:[-2,0,-2],to:[2,0,2],faces:[north,south,east,west],state:floor},"
      "{type:block,pos:[2,0,2],state:road,write:replace},{type:marker,pos:[-2,3,-2],name:gate}";
  const std::map<std::string, int> sizes{
      {"support", 16},
      {"base_bounds", 25},
      {"{shape:bounds,preserveHoles:true}", 16},
      {"{shape:convex_hull}", 25},
      {"{shape:bounds,padding:2,inset:1}", 49},
      {"{select:{tags:[road]},padding:1}", 9},
      {"{exclude:{states:[road]}}", 15},
      {"{select:{nearMarker:{name:gate,radius:1}}}", 3},
      {"{select:{bounds:{min:[2,0,-9],max:[9,0,9]}}}", 5},
      {"{cells:[[5,5],[9,9]],shape:convex_hull}", 5},
      {"{cells:[[5,5],[9,9]],shape:rounded_bounds,cornerRadius:2}", 13},
  };
  for (const auto& [footprint, size] : sizes) {
    EXPECT_EQ(
        Trial({"mode:foundation,verticalOffset:1,foundation:{footprint:" + footprint + "}", "", "", ring})
            .count("cobblestone"),
        size + 1)
        << footprint;
  }
}

TEST(Placement, LaysAFoundationOnGroundThatStandsAboveItsFloor) {
  const Trial trial({"mode:foundation", "[0,63,0,0,63,0] air;[2,64,0,2,64,0] stone", "site:land_surface"});
  EXPECT_EQ(trial.written({0, 63, 0}), "cobblestone");
  EXPECT_EQ(trial.written({2, 64, 0}), "oak_planks");
}

TEST(Placement, LeavesOutAnEdgeColumnThatIsTooDeep) {
  const Trial trial({"mode:foundation,verticalOffset:1,foundation:{edge:{type:blended,maxExpansion:1}}",
                     "[0,50,1,0,63,1] air"});
  EXPECT_EQ(trial.detail("foundationEdgeWrites"), "11");
}

TEST(Placement, FraysOnlyTheOuterRingOfANaturalEdge) {
  const Trial trial(
      {"mode:foundation,verticalOffset:2,foundation:{edge:{type:natural,maxExpansion:2}}", "", "", kSlab});
  const int outer = std::stoi(trial.detail("foundationEdgeWrites")) - 2 * 24;
  EXPECT_THAT(outer, testing::AllOf(testing::Ge(16), testing::Lt(32)));
}

TEST(Placement, StepsATerraceDownFromItsGrade) {
  const Trial trial(
      {"mode:terrace,verticalOffset:5,terrace:{topMaterial:sand,transition:{type:stepped,radius:2,maxStep:2}"
       "}"});
  EXPECT_EQ(trial.written({0, 68, 0}), "sand");
  EXPECT_EQ(trial.written({-1, 66, 0}), "sand");
  EXPECT_EQ(trial.written({-2, 64, 0}), "sand");
}

TEST(Placement, SmoothsConformingColumnsAndKeepsTheOffset) {
  const Trial trial(
      {"mode:conform,verticalOffset:-1,conform:{columns:support,smoothing:{radius:1,passes:1}}", kMound});
  for (int x = 0; x < 3; ++x) EXPECT_EQ(trial.written({x, 64, 0}), "oak_planks");
  EXPECT_EQ(Trial({"mode:conform,maxSlope:1,conform:{columns:support,maxStep:2}", kMound}).outcome(),
            "terrain_slope");
}

TEST(Placement, ConformMovesAsFarAsItsOwnLimitsAllow) {
  const std::string steep = "[1,64,0,1,68,0] stone";
  EXPECT_EQ(Trial({"mode:conform,conform:{columns:support,maxDisplacement:5,maxStep:8}", steep})
                .written({1, 69, 0}),
            "oak_planks");
}

TEST(Placement, DrainsOrPreservesFluidInAnExcavation) {
  EXPECT_EQ(Trial({kDig + ",fluids:drain}", "[0,62,0,0,62,0] water"}).written({0, 62, 0}), "air");
  const Trial kept({kDig + ",fluids:preserve}", "[0,62,0,0,62,0] water"});
  EXPECT_EQ(kept.count("air"), 3);
  EXPECT_EQ(kept.detail("excavationPreserved"), "1");
}

TEST(Placement, NamesTheFieldAndTheAllowedValues) {
  const std::map<std::string, std::string> faults{
      {"mode:fundation", "one of: exact, fit, foundation, terrace, conform"},
      {"maxSlop:1", "did you mean \"maxSlope\""},
      {"maxSlope:33", "at /terrain/maxSlope: 33 is not allowed here\n      give a whole number from 0 to 32"},
      {"mode:fit,terrace:{}", "another mode"},
      {"mode:foundation,maxFoundationDepth:3,foundation:{maxDepth:4}", "disagrees"},
      {"mode:foundation,foundation:{material:chest}", "without a tile entity"},
      {"mode:foundation,foundation:{footprint:pad}", "no mask is named"},
      {"mode:conform,conform:{}", "at /terrain/conform/columns: it is missing"},
      {"masks:{a:{source:named,name:b},b:{source:named,name:a}}", "made from itself"},
      {kDig + ",from:0}", "cannot go with volumes"},
  };
  for (const auto& fault : faults)
    EXPECT_THAT([&] { Trial({fault.first}); }, ThrowsMessage<InputError>(HasSubstr(fault.second)));
}

/// A lopsided structure with some terrain policy, on rough ground that is turned by `turn`.
Sketch randomSketch(Dice dice, Turn turn, int budget) {
  const auto pick = [&](const char* purpose, std::vector<std::string> options) {
    return options[static_cast<std::size_t>(
        dice.with(purpose).between(0, static_cast<int>(options.size()) - 1))];
  };
  const std::string footprint = pick("footprint", {"support", "base_bounds", "{shape:convex_hull}",
                                                   "{shape:rounded_bounds,cornerRadius:2,padding:1}",
                                                   "{cells:[[0,0],[4,1]],shape:convex_hull}"});
  const std::string type = pick("edge", {"hard", "stepped", "blended", "natural"});
  Sketch sketch;
  sketch.terrain =
      fmt::format("maxSlope:6,anchor:{},verticalOffset:{},",
                  pick("anchor", {"median", "mean", "maximum", "center"}),
                  dice.with("offset").between(-1, 1)) +
      pick(
          "mode",
          {"mode:exact", "mode:fit,requireSupportRatio:0.3",
           "mode:conform,conform:{columns:support,maxStep:3,smoothing:{radius:1,passes:1}}",
           fmt::format("mode:foundation,foundation:{{footprint:{},maxBlocks:{},material:{{layers:[{{block:4}}"
                       ",{{block:48}}]}},edge:{{type:{},maxExpansion:2}}}}",
                       footprint, budget, type),
           fmt::format(
               "mode:terrace,terrace:{{footprint:{},maxBlocks:{},transition:{{type:{},radius:2,maxStep:3}}}}",
               footprint, budget, type)}) +
      pick("dig",
           {"", "",
            ",excavation:{fluids:drain,volumes:[{shape:ellipsoid,center:[2,-1,1],radii:{x:3,y:2,z:1}}]}"});
  for (int i = 0; i < 12; ++i) {
    const Dice own = dice.with(i);
    const BlockPos corner{own.with(0).between(-5, 5), own.with(1).between(62, 64),
                          own.with(2).between(-5, 5)};
    const BlockBox box =
        turn(BlockBox{corner, corner + BlockPos{own.with(3).between(0, 3), 1, own.with(4).between(0, 3)}});
    const std::string block =
        i > 0 ? own.with(5).chance(0.5) ? "air" : "dirt" : pick("hazard", {"dirt", "dirt", "water", "chest"});
    sketch.boxes +=
        fmt::format("{}[{},{}] {}", i > 0 ? ";" : "", describe(box.min), describe(box.max), block);
  }
  sketch.more =
      fmt::format("rotation:'{}',mirror:{}", 90 * turn.quarters, turn.mirrored ? "front_back" : "none");
  sketch.elements =
      "{type:fill,from:[-1,0,-2],to:[3,0,0],state:floor},{type:fill,from:[-1,0,1],to:[0,2,2],state:road},{"
      "type:block,pos:[2,1,-1],state:stair}";
  sketch.templateMore = "processors:[{type:decay,key:age,chance:0.2,select:{states:[road]}}]";
  return sketch;
}

TEST(PlacementProperty, TurningWorldAndStructureTurnsTheResult) {
  int accepted = 0;
  for (int seed = 0; seed < 300; ++seed) {
    const Turn turn = Turn::fromIndex(static_cast<std::size_t>(1 + seed % 7));
    const Trial plain(randomSketch({seed, "turn"}, {}, 4096));
    const Trial turned(randomSketch({seed, "turn"}, turn, 4096));
    ASSERT_EQ(plain.placement.accepted(), turned.placement.accepted()) << seed;
    ASSERT_EQ(plain.placement.writes.size(), turned.placement.writes.size()) << seed;
    for (const BlockWrite& write : plain.placement.writes) {
      ASSERT_EQ("minecraft:" + turned.written(turn(write.at)),
                turnedState(plain.blocks.state(write.block), turn))
          << seed;
    }
    accepted += plain.placement.accepted() ? 1 : 0;
  }
  EXPECT_GT(accepted, 120);
}

TEST(PlacementProperty, IsAtomicAndKeepsToItsBudget) {
  int overBudget = 0;
  for (int seed = 0; seed < 300; ++seed) {
    const int budget = Dice(seed, "budget").between(1, 40);
    const Trial free(randomSketch({seed, "atomic"}, {}, kWriteBudget));
    const Trial tight(randomSketch({seed, "atomic"}, {}, budget));
    if (!tight.placement.accepted()) {
      EXPECT_TRUE(tight.placement.writes.empty() && tight.placement.footprint.empty()) << seed;
      EXPECT_TRUE(!free.placement.accepted() || tight.outcome() == "terrain_mutation_budget") << seed;
      overBudget += free.placement.accepted() ? 1 : 0;
      continue;
    }
    EXPECT_EQ(tight.placement.writes, free.placement.writes) << seed;
    EXPECT_LE(
        std::stoi(tight.detail("terrainWritesPlanned")) - std::stoi("0" + tight.detail("excavationRemoved")),
        budget)
        << seed;
    std::set<BlockPos> positions;
    for (const BlockWrite& write : tight.placement.writes) {
      EXPECT_TRUE(positions.insert(write.at).second) << seed;
      EXPECT_FALSE(tight.blocks.traits(tight.declared.world().at(write.at)).has(BlockTrait::Entity)) << seed;
    }
  }
  EXPECT_GT(overBudget, 20);
}
}  // namespace
}  // namespace seam::test
