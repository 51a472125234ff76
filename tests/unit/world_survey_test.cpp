#include "libworld/survey/world_survey.h"

#include <bit>
#include <random>

#include "libsurvey/error.h"
#include "libsurvey/legacy_names.h"
#include "libworld/survey/kept_land.h"
#include "libworld/world_view.h"
#include "tests/support/made_world.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
using Fate = Feature::Fate;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The base is the chunk at the origin, and the band reaches the edge of the land.
class Surveyed : public testing::Test {
 protected:
  const Land& survey() {
    world.save(dir / "world");
    return surveySaved();
  }
  const Land& surveySaved() {
    result = surveyWorld(openWorld(dir / "world"), request, workers);
    return land();
  }
  [[nodiscard]] const Land& land() const { return result.survey.lands.at(0); }
  [[nodiscard]] Keep keep(int x, int z) const { return land().keep[Column{x, z}]; }
  [[nodiscard]] bool marked(int x, int z, Mark mark) const { return land().marks[Column{x, z}].has(mark); }
  [[nodiscard]] std::pair<int, int> heights(int x, int z) const {
    return {land().ground[Column{x, z}], land().water[Column{x, z}]};
  }
  [[nodiscard]] std::vector<std::string> named(Fate fate) const {
    std::vector<std::string> names;
    for (const Feature& feature : land().features) {
      if (feature.fate == fate) names.emplace_back(withoutNamespace(feature.name));
    }
    return names;
  }

  Scratch dir;
  Workers workers{2};
  MadeWorld world{{-48, -48, 63, 63}};
  SurveyRequest request{.named = {{0, 0, 15, 15}}, .band = 48, .livedInTicks = 6000};
  WorldSurvey result;
};

TEST(BlockClass, ModdedBlocksAreClassedByTheirWords) {
  EXPECT_EQ(classifyBlock("plenty:fir_leaves").kind, BlockKind::Leaves);
  EXPECT_EQ(classifyBlock("plenty:fir_log").kind, BlockKind::Log);
  EXPECT_EQ(classifyBlock("plenty:dune_grass").kind, BlockKind::Plant);
  EXPECT_EQ(classifyBlock("plenty:origin_grass_block"), BlockClass{});
  EXPECT_EQ(classifyBlock("works:deepslate_copper_ore"), BlockClass{});
  EXPECT_TRUE(classifyBlock("works:cut_limestone_bricks").built);
  EXPECT_TRUE(classifyBlock("works:iron_chest").blockEntity);
}

TEST(BlockClass, OverridesTakeNamesAndPrefixes) {
  const BlockClassifier classify({{"works:*", "built"}, {"works:limestone", "solid"}, {"Stone", "Plant"}});
  EXPECT_TRUE(classify("works:gizmo").built);
  EXPECT_FALSE(classify("works:limestone").built);
  EXPECT_EQ(classify("minecraft:stone").kind, BlockKind::Plant);
  EXPECT_THROW(BlockClassifier({{"stone", "rock"}, {"dirt", "solid"}}), InputError);
}

TEST(BlockClass, NumericIdsGetTodaysNames) {
  EXPECT_EQ(legacyBlockName(17, 1 + 8), "minecraft:spruce_log");
  EXPECT_EQ(legacyBlockName(35, 14), "minecraft:red_wool");
  EXPECT_EQ(legacyBlockName(255, 0), "minecraft:structure_block");
  EXPECT_EQ(legacyBlockName(1000, 0), "legacy:1000");
  EXPECT_EQ(legacyBiomeName(140), "minecraft:ice_spikes");
}

TEST_F(Surveyed, ColumnsFollowTheRulesOfGroundAndWater) {
  world.fill({{20, 64, 0}, {20, 68, 0}}, "oak_log");
  world.set({20, 69, 0}, "oak_leaves");
  world.fill({{21, 58, 0}, {23, 62, 0}}, "water");
  world.fill({{21, 63, 0}, {23, 63, 0}}, "air");
  world.set({22, 62, 0}, "ice");
  world.set({23, 62, 0}, "brain_coral[waterlogged=true]");
  world.set({24, 64, 0}, "ice");
  world.set({25, 70, 0}, "water");
  world.set({26, 64, 0}, "snow");
  world.set({27, 63, 0}, "lava");
  for (const int version : {3953, 5023, 5200}) {
    SCOPED_TRACE(world.dataVersion = version);
    survey();
    EXPECT_EQ(heights(20, 0), std::pair(63, +kNoHeight));
    EXPECT_EQ((land().canopy[Column{20, 0}]), 6);
    EXPECT_TRUE(marked(20, 0, Mark::Trunk));
    for (const int x : {21, 22, 23}) EXPECT_EQ(heights(x, 0), std::pair(57, 62));
    EXPECT_TRUE(marked(22, 0, Mark::Frozen) && !marked(21, 0, Mark::Frozen));
    EXPECT_EQ((land().blockNames[land().top[Column{24, 0}]]), "minecraft:ice");
    EXPECT_EQ(heights(25, 0), std::pair(63, +kNoHeight));
    EXPECT_TRUE(marked(26, 0, Mark::Snowy) && marked(27, 0, Mark::Lava));
    EXPECT_EQ((land().biomeNames[land().biome[Column{17, 0}]]),
              version > 5023 ? "minecraft:desert" : "minecraft:plains");
    EXPECT_EQ(result.warnings.size(), version > 5023 ? 1 : 0);
  }
}

TEST_F(Surveyed, HeightsComeFromTheChunk) {
  world.set({20, 1500, 0}, "stone");
  world.fill({{21, -300, 0}, {22, 63, 0}}, "air");
  world.set({21, -300, 0}, "stone");
  survey();
  EXPECT_EQ(heights(20, 0).first, 1500);
  EXPECT_EQ(heights(21, 0).first, -300);
  EXPECT_EQ(keep(22, 0), Keep::NotGenerated);
}

TEST_F(Surveyed, UnfinishedChunksAreNotGeneratedButUpgradedOnesAre) {
  world.chunks.erase({1, 0});
  world.chunks[{2, 0}].status = "minecraft:features";
  world.chunks[{3, 0}].status = "minecraft:empty";
  world.chunks[{3, 0}].more = {{"below_zero_retrogen", compound({{"target_status", textTag("spawn")}})}};
  survey();
  EXPECT_EQ(heights(16, 0).first, kNoHeight);
  EXPECT_EQ(keep(32, 0), Keep::NotGenerated);
  EXPECT_EQ(keep(48, 0), Keep::Free);
}

TEST_F(Surveyed, StructuresAreProtectedPieceByPieceWhereverTheyStart) {
  const BlockBox house{{40, 64, 0}, {46, 68, 6}};
  world.house(house, "oak_planks");
  world.structure("minecraft:village_plains", {10, 0}, {house, {{40, 63, 30}, {50, 66, 33}}});
  world.chunks[{10, 0}].status = "minecraft:structure_starts";
  survey();
  EXPECT_TRUE(keep(43, 3) == Keep::Protected && marked(43, 3, Mark::Structure) &&
              !marked(43, 3, Mark::Built));
  EXPECT_EQ(keep(45, 31), Keep::Protected);
  EXPECT_EQ(keep(43, 18), Keep::Free);
}

TEST_F(Surveyed, EmptyMarkersAreIgnored) {
  world.structure("INVALID", {2, 2}, {{{32, 60, 32}, {47, 70, 47}}});
  world.structure("ley:site", {-2, 0}, {{{-30, 63, 0}, {-30, 63, 0}}, {{-30, 120, 10}, {-10, 130, 30}}});
  EXPECT_THAT(survey().features, IsEmpty());
}

TEST_F(Surveyed, OldWorldsListTheirStructuresInADataFile) {
  const Tag features = compound({{"[2,0]", structureStart("Village", {{{40, 64, 0}, {46, 68, 6}}})}});
  dir.write("world/data/Village.dat", rootBytes({{"data", compound({{"Features", features}})}}));
  dir.write("world/data/Temple.dat", "junk");
  survey();
  EXPECT_EQ(keep(43, 3), Keep::Protected);
  EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("Temple.dat")));
}

TEST_F(Surveyed, DeepThingsAreBuriedAndShallowBuildsAreKept) {
  const BlockBox hall{{30, 10, 30}, {38, 15, 38}};
  world.house(hall, "stone_bricks");
  world.structure("minecraft:stronghold", {2, 2}, {hall});
  world.house({{-30, 20, 0}, {-24, 24, 6}}, "bricks");
  world.house({{-30, 52, 30}, {-24, 56, 36}}, "glass");
  world.fill({{30, 150, -30}, {39, 150, -21}}, "white_wool");
  survey();
  EXPECT_THAT(named(Fate::Buried), ElementsAre("stronghold", "bricks"));
  EXPECT_THAT(named(Fate::Kept), ElementsAre("glass", "white_wool"));
  EXPECT_TRUE(keep(34, 34) == Keep::Free && keep(-27, 3) == Keep::Free);
  EXPECT_TRUE(keep(-27, 33) == Keep::Protected && marked(-27, 33, Mark::Built));
}

TEST_F(Surveyed, LittleThingsAreClearedUnlessFilledOrLivedIn) {
  world.fill({{-40, 64, -40}, {-28, 64, -38}}, "oak_planks");  // 39 blocks
  world.fill({{-40, 64, 0}, {-31, 64, 3}}, "birch_planks");    // 40
  world.chest({40, 64, 0}, true);
  world.chest({40, 64, 20}, false);
  world.set({40, 64, 40}, "torch");
  world.chunks[{2, 2}].inhabitedTicks = 6001;
  survey();
  EXPECT_THAT(named(Fate::Cleared), ElementsAre("oak_planks", "chest"));
  EXPECT_THAT(named(Fate::Kept), ElementsAre("birch_planks", "chest", "torch"));
  EXPECT_TRUE(keep(40, 0) == Keep::Protected && keep(40, 20) == Keep::Free);
}

Tag entityAt(BlockPos at, const std::string& id, Members more = {}) {
  std::vector<Tag> pos;
  for (const int axis : {at.x, at.y, at.z}) {
    const auto bits = std::bit_cast<std::uint64_t>(axis + 0.5);
    pos.push_back({6, intTag(static_cast<int>(bits >> 32)).bytes + intTag(static_cast<int>(bits)).bytes});
  }
  more.insert(more.end(), {{"id", textTag(id)}, {"Pos", listTag(pos)}});
  return compound(more);
}

TEST_F(Surveyed, FurnishingsAreKeptAsFilledContainersAre) {
  const Tag stack = compound({{"id", textTag("minecraft:elytra")}});
  const Members items{{"Items", listTag({stack})}};
  const auto record = [](const std::vector<Tag>& entities) {
    return rootBytes({{"Entities", listTag(entities)}});
  };
  world.fill({{-46, 30, -40}, {-34, 30, -40}}, "rail");
  world.structure("minecraft:mineshaft", {-3, -3}, {{{-46, 30, -41}, {-34, 32, -39}}});
  writeRegions(
      dir / "world/entities",
      {{{-3, -3}, record({entityAt({-40, 30, -40}, "minecraft:chest_minecart", items)})},
       {{-2, 2}, "damaged"},
       {{2, 0},
        record({entityAt({33, 64, 1}, "minecraft:glow_item_frame", {{"Item", stack}}),
                entityAt({45, 64, 1}, "minecraft:armor_stand", {{"equipment", compound({{"chest", stack}})}}),
                entityAt({33, 64, 13}, "minecraft:hopper_minecart", items)})},
       {{2, 2},
        record({entityAt({33, 64, 33}, "minecraft:armor_stand"),
                entityAt({45, 64, 33}, "minecraft:chest_minecart", {{"LootTable", textTag("a:b")}}),
                entityAt({33, 64, 45}, "minecraft:donkey", items)})}});
  world.chunks[{0, 2}].more = {{"Entities", listTag({entityAt({5, 65, 40}, "Painting")})}};
  survey();
  EXPECT_THAT(named(Fate::Kept),
              testing::UnorderedElementsAre("item_frame", "armor_stand", "minecart", "painting"));
  EXPECT_THAT(named(Fate::Buried), ElementsAre("mineshaft"));
  EXPECT_TRUE(keep(33, 1) == Keep::Protected && keep(5, 40) == Keep::Protected && keep(33, 33) == Keep::Free);
}

TEST_F(Surveyed, ALittleThingUnderTheGroundIsKnown) {
  world.set({40, 58, 40}, "bricks");
  world.set({20, 58, 40}, "netherite_block");
  survey();
  EXPECT_THAT(named(Fate::Cleared), ElementsAre("bricks"));
  EXPECT_THAT(named(Fate::Buried), ElementsAre("netherite_block"));
}

TEST_F(Surveyed, AFoldsLightsAndMossyRockAreNoBuilds) {
  world.fill({{20, 58, -40}, {60, 63, 0}}, "water");
  world.fill({{20, 50, -40}, {60, 54, 10}}, "mossy_cobblestone");
  for (int x = 22; x < 60; x += 2) {
    world.fill({{x, 59, -30}, {x, 61, -28}}, "light[waterlogged=true]");
    world.set({x, 57, -26}, "sea_lantern");
    world.set({x, 60, -24}, "cyan_stained_glass_pane[waterlogged=true]");
    world.fill({{x, 57, -22}, {x + 1, 57, -21}}, "pink_stained_glass");
    world.fill({{x, 56, -22}, {x + 1, 56, -21}}, "glowstone");
    world.set({x, 64, 4}, "mossy_stone_brick_wall");
    world.set({x, 65, 4}, "lantern");
  }
  world.fill({{-40, 63, 0}, {-31, 63, 9}}, "sea_lantern");
  survey();
  EXPECT_THAT(named(Fate::Kept), ElementsAre("sea_lantern"));
  EXPECT_THAT(named(Fate::Cleared), IsEmpty());
}

TEST_F(Surveyed, AHedgeIsBuiltButOtherLeavesThatNeverDecayAreNot) {
  const std::string placed = "minecraft:oak_leaves[persistent=true]";
  world.fill({{20, 64, 20}, {44, 65, 20}}, placed);
  world.fill({{-30, 64, -30}, {-27, 66, -27}}, placed);
  world.fill({{-30, 70, 18}, {-20, 72, 28}}, placed);
  world.fill({{20, 64, -20}, {44, 65, -20}}, "minecraft:oak_leaves[persistent=false]");
  survey();
  EXPECT_EQ(keep(22, 20), Keep::Protected);
  EXPECT_EQ(land().features.size(), 1U);
}

TEST_F(Surveyed, AnEarlierFoldsRuinIsAStructureUntilAPlayerUsesIt) {
  world.house({{20, 64, 20}, {26, 68, 26}}, "gold_block");
  request.earlier.ruins = {{20, 20, 26, 26}};
  EXPECT_EQ(survey().features.at(0).origin, Feature::Origin::Structure);
  world.chest({22, 64, 22}, true);
  EXPECT_EQ(survey().features.at(0).origin, Feature::Origin::Player);
}

TEST_F(Surveyed, HousesOfPlainMaterialsAreKept) {
  for (const char* block : {"dirt", "stone", "oak_log", "terracotta", "mossy_cobblestone", "odd:stuff"}) {
    for (const int x : {34, 29, 32}) {  // in one chunk, across two, and along an edge
      world = MadeWorld({-48, -48, 63, 63});
      world.house({{x, 64, 34}, {x + 6, 67, 40}}, block);
      survey();
      EXPECT_TRUE(keep(x + 3, 37) == Keep::Protected && marked(x + 3, 37, Mark::Built))
          << block << " at " << x;
    }
  }
}

TEST_F(Surveyed, KeepBuiltTakesPlayersBuildsAndNothingGenerated) {
  world.house({{0, 64, 0}, {8, 68, 8}}, "cobblestone");
  world.house({{-44, 52, -44}, {-36, 57, -36}}, "cobblestone");
  world.fill({{-44, 52, -44}, {-36, 52, -36}}, "mossy_cobblestone");
  world.set({-40, 53, -40}, "spawner");
  world.chest({-43, 53, -40}, true);
  world.fill({{50, 64, 50}, {53, 66, 53}}, "mossy_cobblestone");
  world.fill({{50, 64, -40}, {52, 64, -38}}, "sandstone_slab");
  for (int x = -40; x < 20; x += 4) {
    world.fill({{x, 52, 56}, {x, 53, 56}}, "oak_fence");
    world.fill({{x, 54, 56}, {x, 54, 58}}, "oak_planks");
  }
  const BlockBox outpost{{50, 64, 0}, {58, 70, 8}};
  world.house(outpost, "birch_planks");
  world.structure("minecraft:pillager_outpost", {3, 0}, {outpost});
  request.named.clear();
  request.keepBuilt = true;
  survey();
  EXPECT_EQ(std::ranges::count(land().keep.values(), Keep::Base), (9 + 48) * (9 + 48));
  EXPECT_EQ(std::ranges::count(land().keep.values(), Keep::Protected), 9 * 9);
  EXPECT_TRUE(marked(4, 4, Mark::Built) && !marked(4, 4, Mark::Wearable) && marked(-24, 4, Mark::Wearable));
  EXPECT_THAT(named(Fate::Buried), testing::IsSupersetOf({"dungeon", "mineshaft"}));
}

TEST_F(Surveyed, AnOldVillageIsKnownByItsBlocksAndVillagers) {
  world.house({{40, 64, 0}, {46, 68, 6}}, "oak_planks");
  world.house({{40, 64, 30}, {46, 68, 36}}, "oak_planks");
  world.set({42, 64, 32}, "red_bed");
  world.chunks[{3, 1}].more = {{"Entities", listTag({compound({{"id", textTag("Villager")}})})}};
  survey();
  EXPECT_TRUE(marked(43, 3, Mark::Structure) && marked(43, 33, Mark::Built));
}

TEST_F(Surveyed, AStructureWhoseStartWasTrimmedAwayIsStillNoPlayersBuild) {
  world.house({{34, 64, 2}, {40, 68, 8}}, "bricks");
  world.chunks[{2, 0}].references = {{9, 0}};
  survey();
  EXPECT_TRUE(keep(37, 5) == Keep::Protected && marked(37, 5, Mark::Structure));
}

TEST_F(Surveyed, AShallowTunnelOfAStrongholdsBricksIsAPlayersBuild) {
  world.house({{-44, 54, 40}, {60, 58, 44}}, "cracked_stone_bricks");
  survey();
  EXPECT_TRUE(marked(0, 42, Mark::Built));
}

TEST_F(Surveyed, AStructureIsNotKeptInAChunkThatWasReplaced) {
  world.house({{20, 64, 2}, {47, 68, 8}}, "oak_planks");
  world.structure("minecraft:mansion", {1, 0}, {{{20, 64, 2}, {55, 68, 8}}});
  world.chunks[{3, 0}].references.clear();
  survey();
  EXPECT_TRUE(marked(47, 4, Mark::Structure));
  EXPECT_FALSE(marked(48, 4, Mark::Structure));

  world.chunks[{2, 0}].references.clear();
  survey();
  EXPECT_TRUE(marked(48, 4, Mark::Structure)) << "an editor may have written no references at all";
}

TEST(KeptLand, OnlyTheRimOfAVeryLargeBaseIsRead) {
  const KeptLand kept{{{0, 0, 8191, 8191}}};
  const std::vector<GridPlan> grids = planGrids(kept, 160, {}, Middles::Skip);
  ASSERT_EQ(grids.size(), 1U);
  EXPECT_EQ(grids[0].bounds, kept.named[0].grown(160));
  EXPECT_TRUE(grids[0].layout->has(TilePos::of({63, 4000})));
  EXPECT_LT(grids[0].layout->size(), 4U * 128 * 5);
}

TEST_F(Surveyed, OnlyTheRimOfANamedBaseWearsAndOnlyWhenAsked) {
  request.named = {{-32, -32, 47, 47}};
  survey();
  EXPECT_FALSE(marked(-32, 0, Mark::Wearable));
  request.wear = true;
  survey();
  EXPECT_TRUE(marked(-32, 0, Mark::Wearable) && marked(-9, 0, Mark::Wearable) &&
              !marked(-8, 0, Mark::Wearable));
}

TEST_F(Surveyed, BasesFarApartGetAGridEachAndAnAreaPicksOne) {
  world.chunks[{200, 0}];
  request.named.push_back({3200, 0, 3215, 15});
  survey();
  ASSERT_EQ(result.survey.lands.size(), 2);
  EXPECT_EQ(result.survey.lands[1].bounds, Box(3200, 0, 3215, 15).grown(48));
  request.area = {3190, 0, 3210, 8};
  EXPECT_EQ(survey().area, request.area);
  EXPECT_EQ(result.survey.lands.size(), 1);
}

TEST_F(Surveyed, ADiagonalBaseHasOnlyTheTilesOfItsBand) {
  for (int step = 1; step < 300; ++step) request.named.push_back(ChunkPos{step, step}.box());
  EXPECT_EQ(survey().bounds.width(), 300 * 16 + 2 * 48);
  EXPECT_LT(land().layout().size(), 75 * 6);
}

TEST_F(Surveyed, TheSeaIsThatOfTheLandAndNotAHillsideLake) {
  world.fill({{-48, 40, -48}, {-17, 63, 63}}, "air");
  world.fill({{-48, 40, -48}, {-17, 45, 63}}, "water");
  world.fill({{16, 64, -48}, {63, 90, 63}}, "stone");
  world.fill({{18, 90, -40}, {60, 90, 60}}, "water");
  EXPECT_EQ(survey().seaSurface, 45);
}

TEST_F(Surveyed, ARoofIsRefused) {
  world.fill({{-48, 127, -48}, {63, 127, 63}}, "bedrock");
  EXPECT_THROW(survey(), InputError);
}

TEST_F(Surveyed, ForgesNamesClassNumericIds) {
  const std::string blocks = std::string(256, '\1') + std::string(256, '\xfd') + std::string(14 * 256, '\0');
  const Tag section = compound(
      {{"Y", intTag(4)}, {"Blocks", byteArray(blocks)}, {"Data", byteArray(std::string(2048, '\0'))}});
  writeRegions(dir / "world/region",
               {{{0, 0}, rootBytes({{"Level", compound({{"Sections", listTag({section})}})}})}});
  surveySaved();
  EXPECT_EQ(heights(0, 0).first, 65);
  const Tag ids = listTag({compound({{"K", textTag("\1Plenty:fir_leaves")}, {"V", intTag(0xfd)}})});
  dir.write("world/level.dat", rootBytes({{"FML", compound({{"ItemData", ids}})}}));
  surveySaved();
  EXPECT_EQ(heights(0, 0).first, 64);
}

TEST_F(Surveyed, CorruptChunksNeverSpoilTheRest) {
  world.house({{18, 60, 2}, {26, 68, 10}}, "oak_stairs[waterlogged=true]");
  world.chest({20, 64, 4}, true);
  world.structure("minecraft:igloo", {1, 0}, {{{18, 60, 2}, {22, 68, 6}}});
  const std::string whole = world.encode().at({1, 0});
  std::map<ChunkPos, std::string> chunks = MadeWorld({0, 0, 15, 15}).encode();
  std::mt19937 random(7);
  forEachColumn({1, 0, 30, 30}, [&](Column at) {
    std::string& bytes = chunks[{at.x, at.z}] = whole;
    for (int hits = 0; hits < 3; ++hits) bytes[random() % bytes.size()] = static_cast<char>(random());
    if (at.z == 0) bytes.resize(random() % bytes.size());
  });
  std::string deep = rootBytes({}).substr(0, 3);
  for (int level = 0; level < 100'000; ++level) deep += deep.substr(0, 3);
  chunks[{0, 1}] = deep;
  writeRegions(dir / "world/region", chunks);
  request.band = 512;
  surveySaved();
  EXPECT_EQ(keep(0, 0), Keep::Base);
  EXPECT_TRUE(marked(0, 16, Mark::Damaged) && keep(0, 16) == Keep::NotGenerated);
  EXPECT_GT(result.damagedChunks.size(), 100);
  EXPECT_EQ(result.damagedChunks.size() + result.unfinishedChunks + land().chunks.size(), chunks.size());
}

TEST_F(Surveyed, AViewHasEveryBlockOfItsArea) {
  world.set({-3, 70, 5}, "oak_log[axis=x]");
  world.chunks[{0, 0}].status = "minecraft:noise";
  world.save(dir / "world");
  BlockTable blocks;
  std::vector<std::string> warnings;
  const auto view = viewWorld(openWorld(dir / "world"), {-16, 0, 15, 15}, blocks, workers, warnings);
  EXPECT_EQ(blocks.state(view->at({-3, 70, 5})), "minecraft:oak_log[axis=x]");
  EXPECT_EQ(blocks.name(view->at({-3, 0, 5})), "minecraft:stone");
  EXPECT_EQ(view->at({-3, -1, 5}), BlockId::Air);
  EXPECT_EQ(view->top({-3, 5}), 70);
  EXPECT_EQ(view->biome({-3, 70, 5}), "minecraft:plains");
  EXPECT_FALSE(view->loaded({0, 0}) || view->loaded({-17, 0}));
}
}  // namespace
}  // namespace seam::test
