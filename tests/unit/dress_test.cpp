#include <map>

#include "apps/jobs/palette_file.h"
#include "apps/jobs/preview_job.h"
#include "apps/jobs/ruin_pieces.h"
#include "libplanner/dress/column_view.h"
#include "libplanner/dress/dressing.h"
#include "libsurvey/survey_file.h"
#include "libworld/era/exists.h"
#include "libworld/era/versions.h"
#include "tests/support/scratch.h"

namespace seam {
namespace {
Dressing vanillaDressing(const Landscape& after, const Ruins& ruins, const Config& config) {
  static const RolePalette kPalette = loadPalette("vanilla");
  return {after, ruins, config, kPalette, blockExists, [](int) { return std::string("tinfoil:ley_seam"); }};
}

/// Level grass at y 70, kept west of x 16, with a plan and blocks that a test sets by hand.
class DressedLawn : public testing::Test {
 protected:
  /// Every chest is full.
  class Blocks final : public BlockView {
   public:
    explicit Blocks(const EditSet& built) : BlockView(built.blocks(), built.heights()), built_(built) {}
    [[nodiscard]] BlockId at(BlockPos p) const override { return built_.at(p); }
    [[nodiscard]] int top(Column c) const override { return built_.top(c); }
    [[nodiscard]] bool holdsItems(BlockPos p) const override {
      return blocks().name(at(p)) == "minecraft:chest";
    }

   private:
    const EditSet& built_;
  };

  static Land lawn() {
    Land land(kLawn, TileLayout::covering(kLawn));
    forEachColumn(kLawn, [&](Column c) {
      land.ground[c] = 70;
      land.keep[c] = c.x < 16 ? Keep::Base : Keep::Free;
    });
    return land;
  }

  void build(const BlockBox& box, std::string_view state) {
    forEachBlock(box, [&](BlockPos p) { built_.set(p, table_.intern(state)); });
  }
  void buildTree(Column c) {
    build({{c.x - 2, 74, c.z - 2}, {c.x + 2, 76, c.z + 2}}, "oak_leaves[persistent=false]");
    build({{c.x, 71, c.z}, {c.x, 75, c.z}}, "oak_log");
  }
  void shape(const Box& box, Height ground, Height water = kNoHeight) {
    forEachColumn(box, [&](Column c) {
      plan_.zone[c] = water == kNoHeight ? Zone::Outer : Zone::Lagoon;
      plan_.ground[c] = ground;
      plan_.water[c] = water;
    });
  }
  void dress() {
    const Dressing dressing = vanillaDressing({land_, plan_}, ruins_, config_);
    dressBatch(dressing, splitIntoBatches(dressing).at(0), edits_, Workers(1));
  }
  [[nodiscard]] std::string stateAt(BlockPos p) const {
    return std::string(withoutNamespace(table_.state(edits_.at(p))));
  }
  [[nodiscard]] int count(const BlockBox& box, std::string_view start) const {
    int found = 0;
    forEachBlock(box, [&](BlockPos p) { found += stateAt(p).starts_with(start) ? 1 : 0; });
    return found;
  }

  static constexpr Box kLawn{0, 0, 63, 63};
  Land land_ = lawn();
  Plan plan_{land_.keep,  {land_.keep.sharedLayout(), Zone::None}, land_.ground,
             land_.water, {land_.keep.sharedLayout(), {}},         {land_.keep.sharedLayout(), Mantle::Own}};
  Ruins ruins_;
  Config config_ = defaultConfig();
  BlockTable table_;
  ColumnView columns_{land_, table_};
  EditSet built_{columns_};
  Blocks world_{built_};
  EditSet edits_{world_};
};

TEST_F(DressedLawn, RaisesCalmRockUnderTwoOfDirtAndGrass) {
  shape({20, 10, 60, 50}, 90);
  dress();
  const BlockBox core{{22, 71, 12}, {58, 87, 48}};
  const int all = 37 * 17 * 37;
  EXPECT_EQ(count(core, "stone") + count(core, "mossy_cobblestone"), all);
  EXPECT_NEAR(count(core, "mossy_cobblestone"), all / 4.0, all / 6.0);
  EXPECT_EQ(count({{22, 88, 12}, {58, 89, 48}}, "dirt"), 2 * 37 * 37);
  EXPECT_EQ(count({{22, 90, 12}, {58, 90, 48}}, "grass_block"), 37 * 37);
  EXPECT_EQ(count({{20, 71, 10}, {20, 90, 50}}, "stone"), 20 * 41) << "a tall face is bare";
  EXPECT_EQ(count({{19, 71, 10}, {19, 90, 50}}, "air"), 20 * 41) << "and nothing grows on it";
}

TEST_F(DressedLawn, FellsATreeWholeAndLeavesItsNeighbourItsCrown) {
  buildTree({30, 30});
  buildTree({35, 30});
  build({{29, 76, 29}, {29, 76, 29}}, "oak_log");
  build({{27, 71, 30}, {27, 75, 30}}, "vine[east=true]");
  build({{30, 77, 30}, {30, 77, 30}}, "snow");
  shape({30, 30, 30, 30}, 69);
  dress();
  EXPECT_EQ(count({{24, 72, 24}, {32, 80, 36}}, "air"), 9 * 9 * 13);
  EXPECT_EQ(count({{33, 74, 28}, {37, 76, 32}}, "oak_leaves"), 73);
}

TEST_F(DressedLawn, SparesATreeWithALogInKeptGroundAndStandsItOnTheNewGround) {
  buildTree({16, 30});
  build({{15, 75, 30}, {15, 75, 30}}, "oak_log");
  shape({16, 20, 30, 40}, 66);
  dress();
  EXPECT_EQ(count({{14, 74, 28}, {18, 76, 32}}, "oak_leaves"), 72);
  EXPECT_EQ(count({{16, 67, 30}, {16, 75, 30}}, "oak_log"), 9);
}

TEST_F(DressedLawn, SparesATreeWhoseCrownBearsABlockThatStays) {
  for (const Column trunk : {Column{17, 10}, {17, 30}, {40, 30}, {40, 50}}) {
    buildTree(trunk);
    shape({trunk.x, trunk.z, trunk.x, trunk.z}, 69);
  }
  build({{15, 77, 30}, {15, 78, 30}}, "oak_planks");
  land_.ground[Column{15, 30}] = plan_.ground[Column{15, 30}] = 78;
  const BlockBox lantern{{42, 73, 30}, {42, 73, 30}};
  build(lantern, "lantern[hanging=true]");
  land_.features = {{Feature::Origin::Player, Feature::Fate::Cleared, "lantern", lantern, 1}};
  dress();
  EXPECT_EQ(count({{15, 74, 28}, {19, 76, 32}}, "oak_leaves"), 73);
  EXPECT_EQ(count({{38, 74, 28}, {42, 76, 32}}, "oak_leaves"), 73);
  EXPECT_EQ(count({{10, 71, 0}, {50, 80, 20}}, "oak_") + count({{10, 71, 40}, {50, 80, 60}}, "oak_"), 0);
}

TEST_F(DressedLawn, SealsWaterOffFromCavesWithoutTouchingKeptGround) {
  build({{10, 58, 25}, {50, 64, 27}}, "air");
  shape({16, 20, 30, 40}, 61, 66);
  dress();
  EXPECT_EQ(count({{10, 58, 25}, {15, 64, 27}}, "air"), 6 * 7 * 3);
  EXPECT_EQ(count({{16, 62, 25}, {16, 64, 27}}, "stone"), 9);
  EXPECT_EQ(count({{31, 62, 25}, {31, 64, 27}}, "stone"), 9);
  EXPECT_EQ(count({{17, 59, 25}, {30, 61, 27}}, "air"), 0);
  EXPECT_EQ(stateAt({24, 66, 26}), "water[level=0]");
}

TEST_F(DressedLawn, WritesAFallAsItFlows) {
  shape({18, 20, 30, 40}, 60, 65);
  for (const Column lip : {Column{16, 30}, Column{17, 30}}) {
    plan_.zone[lip] = Zone::Lip;
    plan_.traits[lip].set(Trait::Fall);
  }
  dress();
  EXPECT_EQ(count({{16, 70, 30}, {17, 70, 30}}, "water[level=0]"), 2);
  EXPECT_EQ(stateAt({18, 70, 30}), "water[level=1]");
  EXPECT_EQ(count({{18, 66, 30}, {18, 69, 30}}, "water[level=8]"), 4);
}

TEST_F(DressedLawn, RemovesWhatACutLeavesHangingButNotWhatFloatedBefore) {
  build({{31, 60, 30}, {33, 70, 32}}, "air");
  build({{31, 69, 31}, {32, 69, 31}}, "stone");  // a ledge on the wall of a pit
  build({{31, 73, 35}, {31, 73, 35}}, "stone");
  shape({20, 20, 30, 40}, 64);
  dress();
  EXPECT_EQ(count({{31, 69, 31}, {32, 69, 31}}, "air"), 2);
  EXPECT_EQ(stateAt({31, 73, 35}), "stone");
}

TEST_F(DressedLawn, NeverClearsAFilledContainer) {
  build({{25, 71, 25}, {26, 71, 25}}, "oak_planks");
  build({{27, 71, 25}, {27, 71, 25}}, "chest");
  build({{25, 67, 35}, {25, 67, 35}}, "chest");
  land_.features.push_back({.fate = Feature::Fate::Cleared, .box = {{25, 71, 25}, {27, 71, 25}}});
  plan_.cleared = {0};
  shape({20, 20, 30, 40}, 64);
  dress();
  EXPECT_EQ(count({{20, 60, 20}, {30, 75, 40}}, "oak_planks"), 0);
  EXPECT_EQ(stateAt({27, 71, 25}), "chest");
  EXPECT_EQ(stateAt({25, 67, 35}), "chest");
}

TEST_F(DressedLawn, LeavesALittleThingThatIsNotListed) {
  build({{25, 70, 25}, {26, 70, 25}}, "diamond_block");
  land_.features.push_back({.fate = Feature::Fate::Cleared, .box = {{25, 70, 25}, {25, 70, 25}}});
  forEachColumn({20, 20, 30, 30}, [&](Column c) { plan_.zone[c] = Zone::Bank; });
  dress();
  EXPECT_EQ(stateAt({25, 70, 25}), "diamond_block");
  EXPECT_NE(stateAt({26, 70, 25}), "diamond_block");  // the survey knows nothing of this one
}

TEST_F(DressedLawn, TheSlopeStyleMovesTheLandsOwnSurface) {
  config_ = defaultConfig(Style::Slope);
  build({{20, 68, 20}, {30, 70, 40}}, "red_sand");
  build({{25, 71, 25}, {25, 72, 25}}, "cactus");
  shape({20, 20, 30, 40}, 75);
  dress();
  EXPECT_EQ(count({{20, 73, 20}, {30, 75, 40}}, "red_sand"), 3 * 11 * 21);
  EXPECT_EQ(count({{20, 76, 20}, {30, 80, 40}}, "air"), 5 * 11 * 21 - 2);
  EXPECT_EQ(count({{25, 76, 25}, {25, 77, 25}}, "cactus"), 2);
  EXPECT_EQ(edits_.biome({25, 76, 25}), "");
}

TEST_F(DressedLawn, IceStaysOnlyWhereWaterIsLeftUnderIt) {
  forEachColumn({20, 20, 21, 20}, [&](Column c) {
    land_.ground[c] = 65;
    land_.water[c] = 70;
  });
  build({{20, 70, 20}, {21, 70, 20}}, "ice");
  shape({20, 20, 20, 20}, 69, 70);
  shape({21, 20, 21, 20}, 68, 70);
  config_ = defaultConfig(Style::Slope);
  dress();
  EXPECT_EQ(stateAt({20, 70, 20}), "water[level=0]");
  EXPECT_EQ(stateAt({21, 70, 20}), "ice");
}

/// The project's hilltop, planned and seen as plain columns.
struct DressedHilltop {
  Workers workers{2};
  Timings timings;
  Survey survey = readSurvey(test::sourcePath("testdata/hilltop.survey"), workers);
  Scene scene = planScene(survey, defaultConfig(), workers, timings);
  const PlannedLand& planned = scene.lands.front();
  Dressing dressing = vanillaDressing(planned.landscape(), planned.ruins, scene.config);
  BlockTable table;
  ColumnView world{planned.land, table};
  EditSet edits{world};

  DressedHilltop() { dressBatch(dressing, splitIntoBatches(dressing).at(0), edits, workers); }

  static const DressedHilltop& get() {
    static const DressedHilltop kDressed;
    return kDressed;
  }
};

TEST(Dressing, IsTheSameInSmallBatchesOnOneThread) {
  const DressedHilltop& whole = DressedHilltop::get();
  std::map<ChunkPos, const EditedChunk*> expected;
  for (const EditedChunk* chunk : whole.edits.chunks()) expected[chunk->position()] = chunk;
  const std::vector<DressBatch> batches = splitIntoBatches(whole.dressing, 14);
  ASSERT_GE(batches.size(), 4U);
  for (const DressBatch& batch : batches) {
    EditSet edits(whole.world);
    dressBatch(whole.dressing, batch, edits, Workers(1));
    for (const EditedChunk* chunk : edits.chunks()) {
      const auto other = expected.extract(chunk->position());
      ASSERT_TRUE(other) << "a chunk is in two batches";
      EXPECT_TRUE(std::ranges::equal(chunk->changedSections(), other.mapped()->changedSections(),
                                     [](const auto& a, const auto& b) { return *a.after == *b.after; }));
      EXPECT_EQ(chunk->entities, other.mapped()->entities);
      EXPECT_EQ(chunk->biome.from, other.mapped()->biome.from);
    }
  }
  EXPECT_TRUE(expected.empty());
}

TEST(Ruins, KeepOffALittleThingThatStays) {
  const DressedHilltop& dressed = DressedHilltop::get();
  const Config& config = dressed.scene.config;
  Land land = dressed.planned.land;
  const BlockPos banner = dressed.planned.ruins.placed.at(0).at;
  land.features.push_back({Feature::Origin::Player, Feature::Fate::Cleared, "banner", {banner, banner}, 1});
  const auto isBuiltOver = [&](Plan plan) {
    const Ruins ruins =
        placeRuins(land, plan, loadRuinPieces(config, dressed.workers), config, dressed.workers);
    return std::ranges::any_of(ruins.placed,
                               [&](const Ruin& ruin) { return ruin.box.contains(banner.column()); });
  };
  Plan plan = dressed.planned.plan;
  EXPECT_FALSE(isBuiltOver(plan));
  plan.cleared.push_back(land.features.size() - 1);
  EXPECT_TRUE(isBuiltOver(plan));
}

TEST(Dressing, BuildsThePlansRuinsAndTreesInTheStatedProportions) {
  const DressedHilltop& dressed = DressedHilltop::get();
  const Plan& plan = dressed.planned.plan;
  const auto nameAt = [&](BlockPos p) { return dressed.table.name(dressed.edits.at(p)); };
  ASSERT_FALSE(dressed.planned.ruins.placed.empty());
  for (const Ruin& ruin : dressed.planned.ruins.placed) {
    const auto built = std::ranges::count_if(ruin.writes, [&](const BlockWrite& write) {
      return write.block == BlockId::Air ||
             nameAt(write.at) == dressed.planned.ruins.blocks->name(write.block);
    });
    EXPECT_GE(built * 100, std::ssize(ruin.writes) * 95) << ruin.piece;
  }
  const auto standing = std::ranges::count_if(
      plan.trees, [&](const Tree& tree) { return nameAt(tree.foot).ends_with("_log"); });
  EXPECT_GE(standing * 100, std::ssize(plan.trees) * 97);

  double water = 0;
  double pads = 0;
  double lights = 0;
  double belt = 0;
  double plants = 0;
  forEachColumn(dressed.planned.land.bounds, [&](Column c) {
    const BlockPos top{c.x, std::max(plan.ground[c], plan.water[c]) + 1, c.z};
    if (plan.traits[c].has(Trait::Belt) && nameAt(top - BlockPos{0, 1, 0}) == "minecraft:grass_block") {
      ++belt;
      plants += dressed.table.classOf(dressed.edits.at(top)).kind == BlockKind::Plant ? 1 : 0;
    }
    if (plan.zone[c] != Zone::Lagoon) return;
    ++water;
    pads += nameAt(top) == "minecraft:lily_pad" ? 1 : 0;
    bool lit = false;
    for (BlockPos p{c.x, plan.ground[c] + 1, c.z}; p.y < top.y; ++p.y)
      lit = lit || nameAt(p) == "minecraft:light";
    lights += lit ? 1 : 0;
  });
  EXPECT_NEAR(pads / water, 0.05, 0.02);
  EXPECT_NEAR(lights / water, 0.1, 0.03);
  EXPECT_NEAR(plants / belt, 0.36, 0.06);
}

TEST(RolePalette, AnswersForEveryRoleInEveryVersion) {
  for (const char* name : {"vanilla", "tinfoil"}) {
    const RolePalette palette = loadPalette(name);
    for (const int version : {kRelease1_2, kRelease1_8, kRelease1_13, kRelease1_17, kNewestKnownVersion}) {
      for (std::size_t i = 0; i < kRoleNames.size(); ++i) {
        const RolePalette::Choices& choices = palette.choices(static_cast<Role>(i));
        EXPECT_TRUE(std::ranges::any_of(
            choices, [&](const std::string& state) { return state.empty() || blockExists(state, version); }))
            << name << " has no " << kRoleNames[i] << " for " << version;
      }
    }
  }
}
}  // namespace
}  // namespace seam
