#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "configs/built_in.h"
#include "libplanner/structure/results.h"
#include "tests/support/placing.h"

namespace seam::test {
namespace {
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string kCube = "{type:fill,from:[0,0,0],to:[4,4,4],state:floor}";
const std::string kPost = "templates:{post:{elements:[{type:fill,from:[1,0,0],to:[1,1,0],state:stair}]}}";

TEST(BlockStates, TurnWithTheirStructure) {
  const Turn quarter{false, 1};
  EXPECT_EQ(turnedState("oak_stairs[shape=inner_left,facing=east]", kMirrorFrontBack),
            "minecraft:oak_stairs[facing=west,shape=inner_right]");
  EXPECT_EQ(turnedState("oak_stairs[facing=north]", kMirrorLeftRight), "minecraft:oak_stairs[facing=south]");
  EXPECT_EQ(turnedState("oak_log[axis=x]", quarter), "minecraft:oak_log[axis=z]");
  EXPECT_EQ(turnedState("oak_fence[north=true,west=false]", quarter),
            "minecraft:oak_fence[east=true,north=false]");
  EXPECT_EQ(turnedState("rail[shape=north_east]", quarter), "minecraft:rail[shape=south_east]");
  EXPECT_EQ(turnedState("oak_sign[rotation=14]", quarter), "minecraft:oak_sign[rotation=2]");
  for (std::size_t i = 0; i < 64; ++i) {
    const Turn first = Turn::fromIndex(i / 8);
    const Turn second = Turn::fromIndex(i % 8);
    EXPECT_EQ(first.then(second)(Column{1, 2}), second(first(Column{1, 2})));
    EXPECT_EQ(first.then(first.inverse()), Turn{});
  }
}

TEST(EditSet, ShowsItsWritesOverItsBase) {
  BlockTable blocks;
  const BlockId stone = blocks.intern("stone");
  const BoxWorld base({{{{-20, 0, -20}, {20, 9, 20}}, stone}}, blocks);
  EditSet edits(base);
  edits.apply(std::vector<BlockWrite>{
      {{-1, 40, -17}, stone}, {{3, 9, 3}, BlockId::Air}, {{4, 9, 3}, stone}, {{0, 128, 0}, stone}});

  EXPECT_EQ(edits.at({3, 9, 3}), BlockId::Air);
  EXPECT_EQ(edits.at({3, 8, 3}), stone);
  EXPECT_EQ(edits.top({-1, -17}), 40);
  std::vector<BlockWrite> changes;
  edits.forEachChange([&](const BlockWrite& write) { changes.push_back(write); });
  EXPECT_EQ(changes, (std::vector<BlockWrite>{{{-1, 40, -17}, stone}, {{3, 9, 3}, BlockId::Air}}));
}

TEST(Template, DrawsEachElement) {
  const std::map<std::string, std::size_t> sizes{
      {"{type:shell,from:[4,4,4],to:[0,0,0],state:floor}", 125 - 27},
      {"{type:frame,from:[0,0,0],to:[4,4,4],state:floor}", 8 + 12 * 3},
      {"{type:line,from:[0,0,0],to:[2,0,2],state:floor}", 7},
      {"{type:staircase,from:[0,0,0],to:[0,2,3],width:2,state:stair}", 8},
      {"{type:cylinder,base:[0,0,0],radius:2,height:3,mode:shell,caps:[top],state:floor}", 13 + 2 * 8},
      {"{type:cylinder,base:[0,5,0],radius:[2,1],height:2,axis:x,state:floor}", 2 * 7},
      {"{type:ellipsoid,center:[0,5,0],radius:2,mode:shell,state:floor}", 33 - 7},
      {"{type:voxel_map,at:[0,0,0],legend:{a:floor,b:null},layers:[[aba,'.a'],[a]]}", 4},
      {kCube + ",{type:clear,from:[0,1,0],to:[9,9,9]}", 25},
      {"{type:array,template:post,count:[2,1,3],step:[2,0,2]}", 12},
      {"{type:repeat,count:3,step:[0,2,0],element:{type:template,name:post}}", 6},
  };
  for (const auto& [elements, size] : sizes) {
    EXPECT_EQ(Trial({.elements = elements, .templateMore = kPost}).placement.writes.size(), size) << elements;
  }
  EXPECT_EQ(
      Trial({.elements = kCube + ",{type:replace_state,from:[0,0,0],to:[9,0,9],replace:[floor],with:gold}"})
          .count("gold_block"),
      25);
}

TEST(Template, TurnsAndRenamesInstances) {
  const Trial trial(
      {.more = "rotation:clockwise_90",
       .elements =
           "{type:template,name:post,rotation:clockwise_90},{type:template,name:post,states:{stair:gold}}",
       .templateMore = kPost});
  EXPECT_EQ(trial.written({-1, 64, 0}), "oak_stairs[facing=south]");
  EXPECT_EQ(trial.written({0, 65, 1}), "gold_block");
}

TEST(Template, ChoosesByWeightAndSeed) {
  int gold = 0;
  for (int seed = 0; seed < 200; ++seed) {
    gold +=
        Trial({.more = fmt::format("seed:{}", seed),
               .elements =
                   "{type:choice,key:k,choices:[{weight:3,elements:[{type:block,pos:[0,0,0],state:gold}]},"
                   "{elements:[{type:block,pos:[0,0,0],state:floor}]}]}"})
            .count("gold_block");
  }
  EXPECT_NEAR(gold, 150, 20);
}

TEST(Template, RunsEachProcessor) {
  const auto after = [](const std::string& processor, const char* block) {
    return Trial({.elements = kCube + ",{type:block,pos:[0,4,0],state:floor,tags:[protected]},{type:marker,"
                                      "pos:[2,2,2],name:heart}",
                  .templateMore = "processors:[{key:k," + processor + "}]"})
        .count(block);
  };
  EXPECT_EQ(after("type:recolor,map:{floor:gold}", "gold_block"), 124);
  EXPECT_EQ(after("type:replace,with:gold,select:{exposed:false}", "gold_block"), 27);
  EXPECT_EQ(after("type:replace,with:gold,allowProtected:true,select:{minExposedFaces:3}", "gold_block"), 8);
  EXPECT_EQ(after("type:decay,select:{nearMarker:{name:heart},excludeMarkers:[heart]}", "oak_planks"),
            125 - 6);
  EXPECT_EQ(after("type:erode,iterations:2,select:{faces:[up]}", "oak_planks"), 125 - 48);
  EXPECT_EQ(after("type:deposit,with:gold,select:{faces:[up]}", "gold_block"), 24);
  for (const std::string pattern : {"noise", "clusters"}) {
    EXPECT_THAT(after("type:replace,with:gold,pattern:{type:" + pattern + "}", "gold_block"),
                testing::AllOf(testing::Gt(0), testing::Lt(124)));
  }
}

TEST(Template, RefusesWhatCannotBeBuilt) {
  const std::map<std::string, std::string> faults{
      {kCube + ",{type:chance,key:k,chance:0.1,elements:[{type:block,pos:[0,0,0],state:gold}]}",
       "draws over another state"},
      {"{type:block,pos:[33,0,0],state:floor}", "within 32"},
      {"{type:block,pos:[0,0,0],state:flor}", "did you mean \"floor\""},
      {"{type:fill,from:[0,0,0],to:[31,8,31],state:floor}", "more than 8192"},
      {"{type:template,name:self}", "nest more than 16"},
      {"{type:repeat,count:256,step:[0,0,0],element:{type:repeat,count:256,step:[0,0,0],element:" + kCube +
           "}}",
       "too much drawing"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT(
        [&] {
          Trial({.elements = fault.first,
                 .templateMore = "templates:{self:{elements:[{type:template,name:self}]}}"});
        },
        ThrowsMessage<InputError>(HasSubstr(fault.second)));
  }
}

/// The built-in citadel, on ground with a step in it.
class Citadel : public testing::Test {
 protected:
  Citadel() { declared.addAll(Field(*load("citadel.json"))); }

  static std::optional<Document> load(const std::string& name) {
    return Document::parse(builtInFile("citadel/" + name), name);
  }
  [[nodiscard]] const Regional& citadel() const { return declared.regionals().front(); }
  [[nodiscard]] std::vector<BlockWrite> built(RegionalPlan plan, const std::vector<ChunkPos>& order) const {
    EditSet edits(world);
    for (const ChunkPos chunk : order) plan.build(chunk, &citadel(), 1, edits);
    std::vector<BlockWrite> changes;
    edits.forEachChange([&](const BlockWrite& write) { changes.push_back(write); });
    return changes;
  }

  BlockTable blocks;
  BoxWorld world{{{{{-99, 0, -99}, {99, 63, 99}}, blocks.intern("dirt")},
                  {{{17, 64, -99}, {99, 65, 99}}, blocks.intern("dirt")}},
                 blocks};
  Declarations declared{blocks, load};
};

TEST_F(Citadel, JoinsPiecesThatDoNotOverlap) {
  const RegionalPlan plan = planRegional(citadel(), world, 1, {0, 0});
  ASSERT_GE(plan.pieces.size(), 6U);
  for (const RegionalPlan::Piece& piece : plan.pieces) {
    EXPECT_EQ(std::ranges::count_if(plan.pieces,
                                    [&](const auto& other) { return other.bounds.overlaps(piece.bounds); }),
              1);
  }
}

TEST_F(Citadel, ClimbsAStepOnlyWithinItsTolerance) {
  const auto climbs = [&](int tolerance) {
    Regional regional = citadel();
    regional.verticalTolerance = tolerance;
    regional.terminationChance = 0;
    return std::ranges::any_of(planRegional(regional, world, 1, {0, 0}).pieces,
                               [](const auto& piece) { return piece.origin.y == 66; });
  };
  EXPECT_TRUE(climbs(2));
  EXPECT_FALSE(climbs(1));
}

TEST_F(Citadel, SearchesItsChunkForASite) {
  EditSet flooded(world);
  flooded.set({0, 64, 8}, blocks.intern("water"));
  Regional regional = citadel();
  EXPECT_GT(planRegional(regional, flooded, 1, {0, 0}).pieces.at(0).origin.x, 8);
  regional.searchAttempts = 1;
  EXPECT_TRUE(planRegional(regional, flooded, 1, {0, 0}).pieces.empty());
}

TEST_F(Citadel, IsTheSameInAnyChunkOrderAndAfterSaving) {
  const RegionalPlan plan = planRegional(citadel(), world, 1, {0, 0});
  const RegionalPlan loaded =
      loadPlans(Field(Document::parse(savePlans({plan}, blocks), "plans.json")), blocks).at(0);
  EXPECT_EQ(loaded, plan);
  const std::vector<BlockWrite> forward = built(plan, {plan.unbuilt.begin(), plan.unbuilt.end()});
  EXPECT_GT(forward.size(), 1000U);
  EXPECT_EQ(forward, built(loaded, {plan.unbuilt.rbegin(), plan.unbuilt.rend()}));
}
}  // namespace
}  // namespace seam::test
