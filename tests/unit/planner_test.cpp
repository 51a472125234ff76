#include "libplanner/seam/planner.h"

#include <gtest/gtest.h>

#include <set>

#include "apps/jobs/synth_job.h"
#include "libplanner/config/knobs.h"
#include "libplanner/dress/surface.h"
#include "libplanner/field/tiles.h"
#include "libplanner/noise/dice.h"
#include "tests/support/plan_rules.h"

namespace seam {
namespace {
using test::brokenRule;

void setLand(Land& land, const Box& box, Keep keep, int ground, int water = kNoHeight) {
  forEachColumn(box.clippedTo(land.bounds), [&](Column c) {
    land.keep[c] = keep;
    land.ground[c] = static_cast<Height>(ground);
    land.water[c] = static_cast<Height>(water);
  });
}

void mark(Land& land, const Box& box, Mark what) {
  forEachColumn(box.clippedTo(land.bounds), [&](Column c) { land.marks[c].set(what); });
}

constexpr Box kBase{-40, -40, 39, 39};

Land plain(int baseHeight, int ground, int water = kNoHeight) {
  const Box bounds = kBase.grown(160);
  Land land(bounds, TileLayout::covering(bounds));
  setLand(land, bounds, Keep::Free, ground, water);
  setLand(land, kBase, Keep::Base, baseHeight);
  return land;
}

Plan planned(const Land& land, const Config& config = defaultConfig()) {
  Plan plan = planSeam(land, config, Workers(2));
  EXPECT_EQ(brokenRule(land, plan, config), "");
  return plan;
}

template <class Test>
int countWhere(const Box& box, Test test) {
  int count = 0;
  forEachColumn(box, [&](Column c) { count += test(c) ? 1 : 0; });
  return count;
}

int countIn(const Plan& plan, Zone zone) {
  return static_cast<int>(std::ranges::count(plan.zone.values(), zone));
}

std::set<int> levelsIn(const Plan& plan, Zone zone) {
  std::set<int> levels;
  for (Slot slot = 0; plan.layout().has(slot); ++slot) {
    if (plan.zone[slot] == zone && plan.water[slot] != kNoHeight) levels.insert(plan.water[slot]);
  }
  return levels;
}

int tallestStep(const Landscape& after, const Box& box) {
  int tallest = 0;
  forEachColumn(box, [&](Column c) {
    for (const Column side : kSides) tallest = std::max(tallest, after.ground(c) - after.ground(c + side));
  });
  return tallest;
}

/// Hills and rivers, then pits, spikes, ponds, spills, holes, villages, courtyards and further bases
/// anywhere.
Land roughLand(Dice dice) {
  Land land = synthesizeLand({.seed = dice.between(0, 9999),
                              .size = 192,
                              .baseSize = 64,
                              .lift = dice.with("lift").between(-50, 70)},
                             Workers(1));
  for (int i = 0; i < 40; ++i) {
    const auto roll = [&](int n, int low, int high) { return dice.with(i).with(n).between(low, high); };
    const Column corner{roll(0, -96, 95), roll(1, -96, 95)};
    const Box box = Box::spanning(corner, corner + Column{roll(2, 0, 24), roll(3, 0, 24)});
    const int ground = roll(4, 30, 110);
    const int water = roll(5, 0, 1) == 0 ? kNoHeight : ground + roll(6, 1, 9);
    const int kind = roll(7, 0, 11);
    if (kind == 0) {
      setLand(land, box, Keep::NotGenerated, kNoHeight);
    } else {
      setLand(land, box, kind == 1 ? Keep::Protected : kind <= 3 ? Keep::Base : Keep::Free, ground, water);
    }
    if (kind == 1 && i % 2 == 0) mark(land, box, Mark::Structure);
    if (kind == 2) mark(land, box.grown(12), Mark::Wearable);
  }
  if (dice.with("area").chance(0.2)) land.area = {-70, -96, 20, 50};
  return land;
}

/// A style with some knobs turned: often to an end of their range.
Config oddConfig(Dice dice) {
  Config config = defaultConfig(static_cast<Style>(dice.between(0, 2)));
  config.seed = dice.with("seed").between(0, 9999);
  for (const Knob& knob : knobs()) {
    const Dice own = dice.with(knob.key);
    if (!own.chance(0.2)) continue;
    const double value =
        knob.min + (knob.max - knob.min) * std::clamp(1.6 * own.with("value").unit() - 0.3, 0.0, 1.0);
    if (const auto* field = std::get_if<int Config::*>(&knob.field))
      config.** field = static_cast<int>(value);
    if (const auto* field = std::get_if<double Config::*>(&knob.field)) config.** field = value;
  }
  return config;
}

TEST(Planner, KeepsTheHardRulesOnRandomLandMasksAndConfigs) {
  const Workers workers(2);
  for (int seed = 0; seed < 120; ++seed) {
    const Land land = roughLand(Dice(seed, "land"));
    const Config config = oddConfig(Dice(seed, "config"));
    ASSERT_EQ(brokenRule(land, planSeam(land, config, workers), config), "") << "seed " << seed;
  }
}

TEST(Planner, TheRulesCatchALeak) {
  const Land land = plain(80, 70);
  Plan plan = planned(land);
  const auto zones = plan.zone.values();
  plan.water[static_cast<Slot>(std::ranges::find(zones, Zone::Lagoon) - zones.begin())] += 3;
  EXPECT_NE(brokenRule(land, plan, defaultConfig()), "");
}

void expectTheSamePlan(std::initializer_list<std::pair<int, VectorTarget>> machines) {
  for (const Style style : {Style::Calm, Style::Gorge, Style::Slope}) {
    const Land land = roughLand(Dice(static_cast<int>(style), "same"));
    const Plan expected = planSeam(land, defaultConfig(style), Workers(1, VectorTarget::Baseline));
    for (const auto& [threads, target] : machines)
      EXPECT_TRUE(planSeam(land, defaultConfig(style), Workers(threads, target)) == expected);
  }
}

// A few of the next test's cases, as all would be too slow under TSan.
TEST(Planner, GivesTheSamePlanOnAnyThreadCount) {
  expectTheSamePlan({{2, VectorTarget::Baseline}, {5, usableVectorTargets().back()}});
}

TEST(Planner, GivesTheSamePlanWithAnyVectors) {
  for (const VectorTarget target : usableVectorTargets())
    expectTheSamePlan({{1, target}, {2, target}, {5, target}});
}

TEST(Planner, ALevelBaseGetsEveryZoneOfTheCalmStyle) {
  const Plan plan = planned(plain(70, 70));
  EXPECT_EQ(levelsIn(plan, Zone::Lagoon), std::set{64});
  for (const Zone zone : {Zone::Lip, Zone::Islet, Zone::Bank, Zone::Outer})
    EXPECT_GT(countIn(plan, zone), 100);
  EXPECT_EQ(countIn(plan, Zone::Pinnacle) + countIn(plan, Zone::Buttress), 0);
  EXPECT_EQ((plan.ground[Column{41, 0}]), 70);
  EXPECT_EQ(std::ranges::count(plan.falls, true, &Fall::plungePool), 1);
  EXPECT_GT(plan.falls.size(), 2U);
  EXPECT_GT(plan.trees.size(), 100U);
}

TEST(Planner, AHighBaseStepsDownThroughTwoPools) {
  const Plan plan = planned(plain(101, 70));
  EXPECT_EQ(levelsIn(plan, Zone::Terrace), (std::set{92, 96}));
  EXPECT_EQ(levelsIn(plan, Zone::Lagoon), std::set{88});
}

TEST(Planner, ABaseBelowTheLandGetsAMoat) {
  EXPECT_EQ(levelsIn(planned(plain(50, 90)), Zone::Lagoon), std::set{44});
}

TEST(Planner, InTheSeaTheLagoonIsTheSeaHoweverHighOrLowTheBase) {
  for (const int height : {45, 64, 120}) {
    const Land land = plain(height, 40, 62);
    const Plan plan = planned(land);
    EXPECT_EQ(levelsIn(plan, Zone::Lagoon), std::set{62}) << height;
    const auto lost = [&](Column c) {
      return !kBase.grown(32).contains(c) && Landscape{land, plan}.water(c) != 62;
    };
    EXPECT_EQ(countWhere(land.bounds, lost), 0) << height;
  }
}

TEST(Planner, ATowerOnTheEdgeRaisesNeitherLipNorWater) {
  Land land = plain(70, 70);
  setLand(land, {33, -3, 39, 3}, Keep::Base, 110);
  const Plan plan = planned(land);
  EXPECT_EQ((plan.ground[Column{40, 0}]), 70);
  EXPECT_EQ(levelsIn(plan, Zone::Lagoon), std::set{64});
}

TEST(Planner, ARavineAlongTheEdgeDoesNotSinkTheLagoon) {
  Land land = plain(70, 70);
  setLand(land, {35, -30, 39, 39}, Keep::Base, 30);
  setLand(land, {40, -30, 43, 60}, Keep::Free, 30);
  EXPECT_GE(*levelsIn(planned(land), Zone::Lagoon).begin(), 60);
}

TEST(Planner, WithNoLagoonNoLipCrossesTheSea) {
  Land land = plain(64, 50, 62);
  setLand(land, kBase, Keep::Base, 50, 62);
  Config config = defaultConfig();
  config.lagoonWidth = 0;
  const Plan plan = planned(land, config);
  EXPECT_EQ(countWhere(land.bounds, [&](Column c) { return Landscape{land, plan}.water(c) != 62; }), 0);
}

TEST(Planner, NeverDigsThroughAFlatWorldsBedrock) {
  const Plan plan = planned(plain(-61, -61), defaultConfig(Style::Gorge));
  EXPECT_GT(countIn(plan, Zone::Lagoon), 1000);
  for (const Height ground : plan.ground.values()) ASSERT_TRUE(ground == kNoHeight || ground > -64);
}

TEST(Planner, TheGorgeIsDeeperWithRocksAndMoreFalls) {
  const Land land = plain(100, 96);
  const Plan calm = planned(land);
  const Plan gorge = planned(land, defaultConfig(Style::Gorge));
  const auto pouring = [&](const Plan& plan) {
    return countWhere(land.bounds, [&](Column c) { return plan.traits[c].has(Trait::Fall); });
  };
  EXPECT_LE(*levelsIn(gorge, Zone::Lagoon).rbegin(), *levelsIn(calm, Zone::Lagoon).begin() - 8);
  EXPECT_GT(countIn(gorge, Zone::Pinnacle), 50);
  EXPECT_GT(countIn(gorge, Zone::Buttress), 50);
  EXPECT_GT(pouring(gorge), 2 * pouring(calm));
}

TEST(Planner, TheBiomeEndsAlongAWanderingLineAtTheEndOfAnArea) {
  Land land = plain(80, 70);
  land.area = {0, land.bounds.z0, land.bounds.x1, land.bounds.z1};
  const Plan plan = planned(land);
  std::set<int> westernmost;
  for (int z = land.area.z0; z <= land.area.z1; ++z) {
    int x = 0;
    while (x <= land.area.x1 && !plan.traits[Column{x, z}].has(Trait::Biome)) ++x;
    if (x < 24) westernmost.insert(x);
  }
  EXPECT_GE(westernmost.size(), 3U);
}

TEST(Planner, TheSlopeStyleOnlyBlendsTheStepAway) {
  const Land land = plain(95, 70);
  const Plan plan = planned(land, defaultConfig(Style::Slope));
  EXPECT_LE(tallestStep({land, plan}, land.bounds.grown(-1)), 2);
  EXPECT_TRUE(levelsIn(plan, Zone::Outer).empty());
  EXPECT_EQ(countIn(plan, Zone::Lagoon), 0);
  EXPECT_EQ(countWhere(land.bounds,
                       [&](Column c) {
                         return plan.traits[c].has(Trait::Belt) || plan.traits[c].has(Trait::Biome);
                       }),
            0);
}

TEST(Planner, TheSlopeStyleLeavesLandThatAlreadyAgrees) {
  const Land land = plain(70, 70);
  const Plan plan = planned(land, defaultConfig(Style::Slope));
  EXPECT_EQ(countWhere(land.bounds, [&](Column c) { return Landscape{land, plan}.ground(c) != 70; }), 0);
}

TEST(Planner, AWornMarginLeavesNoWallBehind) {
  Land land = plain(90, 70);
  mark(land, kBase, Mark::Wearable);
  mark(land, {-8, -8, 8, 8}, Mark::Built);
  const Plan plan = planned(land, defaultConfig(Style::Slope));

  EXPECT_EQ(countWhere({-14, -8, 14, 8}, [&](Column c) { return plan.keep[c] != Keep::Base; }), 0);
  EXPECT_EQ(
      countWhere(kBase,
                 [&](Column c) { return plan.keep[c] == Keep::Base && !around({0, 0}, 32).contains(c); }),
      0);
  EXPECT_LE(tallestStep({land, plan}, land.bounds.grown(-1)), 3);
}

TEST(Planner, AMarginsWaterIsHeldWhereTheNewLandLiesLower) {
  for (const Style style : {Style::Slope, Style::Calm}) {
    Land land = plain(70, 56);
    setLand(land, {20, kBase.z0, kBase.x1, kBase.z1}, Keep::Base, 46, 62);
    mark(land, kBase, Mark::Wearable);
    mark(land, {-30, -8, -20, 8}, Mark::Built);
    const Plan plan = planned(land, defaultConfig(style));
    const auto spills = [&](Column c) {
      return plan.water[c] > std::max(plan.ground[c + Column{1, 0}], plan.water[c + Column{1, 0}]);
    };
    EXPECT_EQ(countWhere(kBase, spills), 0);
  }
}

TEST(Planner, ASnowyMarginInWarmLandBecomesRiverForestToPastItsEdge) {
  constexpr Box kMargin{-40, -40, 139, 39};
  Land land = plain(70, 70);
  setLand(land, kMargin, Keep::Base, 70);
  mark(land, kMargin, Mark::Snowy);
  mark(land, kMargin, Mark::Wearable);
  mark(land, {-8, -8, 8, 8}, Mark::Built);
  const Config config = defaultConfig();
  const auto surfaceAt = [&](const Plan& plan, Column c) {
    return SurfaceRule(config)({land, plan}, SnowCover(land), c);
  };

  const Plan warm = planned(land, config);
  constexpr Box kFarEnd{125, -40, 139, 39};
  EXPECT_EQ(countWhere(kFarEnd, [&](Column c) { return surfaceAt(warm, c) != Surface::Grass; }), 0);
  EXPECT_EQ(countWhere(kFarEnd.grown(4), [&](Column c) { return !warm.traits[c].has(Trait::Belt); }), 0);

  mark(land, land.bounds, Mark::Snowy);
  const Plan cold = planned(land, config);
  EXPECT_EQ(countWhere(kFarEnd, [&](Column c) { return surfaceAt(cold, c) == Surface::Grass; }), 0);
}

TEST(Planner, AStructureGetsAWanderingMargin) {
  constexpr Box kHall{70, -60, 80, 60};
  Land land = plain(70, 70);
  setLand(land, kHall, Keep::Protected, 74);
  mark(land, kHall, Mark::Structure);
  const Plan plan = planned(land);

  std::set<int> margins;
  for (int z = kHall.z0; z <= kHall.z1; ++z) {
    margins.insert(
        countWhere({kHall.x1 + 1, z, 120, z}, [&](Column c) { return plan.keep[c] == Keep::Protected; }));
  }
  EXPECT_GE(*margins.begin(), 3);
  EXPECT_LE(*margins.rbegin(), 12);
  EXPECT_GE(margins.size(), 4U);
}

TEST(Planner, BesideAStructureOnTheEdgeTheStepStaysOnlyAFewBlocksLonger) {
  constexpr Box kHut{-4, 40, 3, 48};
  Land land = plain(70, 63);
  setLand(land, kHut, Keep::Protected, 66);
  mark(land, kHut, Mark::Structure);
  for (int seed = 0; seed < 4; ++seed) {
    Config config = defaultConfig();
    config.seed = seed;
    const Plan plan = planned(land, config);
    EXPECT_LE(countWhere({-40, 40, 39, 40}, [&](Column c) { return plan.ground[c] <= 67; }),
              kHut.width() + 12);
    EXPECT_EQ(plan.heldWalls.size(), 6U);
  }
}

// The slope's membrane also spans tiles of the base, so a column here and there may round the other way.
TEST(Planner, TheUnreadMiddleOfABaseMakesNoDifference) {
  constexpr Box kWide{-128, -128, 127, 127};
  constexpr Box kMiddle = kWide.grown(-64);
  const auto planWith = [&](bool middle) {
    std::vector<TilePos> tiles;
    forEachSquare<TilePos>(kWide.grown(160), [&](TilePos at) {
      if (middle || !kMiddle.overlaps(at.box())) tiles.push_back(at);
    });
    Land land(kWide.grown(160), TileLayout::of(tiles));
    land.band = 160;
    forEachColumn(land.bounds, [&](Column c) {
      if (middle || !kMiddle.contains(c))
        setLand(land, Box::spanning(c, c), kWide.contains(c) ? Keep::Base : Keep::Free,
                kWide.contains(c) ? 76 : 70);
    });
    return planSeam(land, defaultConfig(), Workers(2));
  };
  const Plan whole = planWith(true);
  const Plan rim = planWith(false);
  EXPECT_FALSE(whole.falls.empty());
  EXPECT_TRUE(rim.falls == whole.falls);
  EXPECT_EQ(countWhere(kWide.grown(160),
                       [&](Column c) {
                         return !kWide.contains(c) && std::abs(rim.ground[c] - whole.ground[c]) > 1;
                       }),
            0);
}

TEST(Planner, ProtectsBuriedThingsOnlyIfACutComesNear) {
  Land land = plain(70, 95);
  land.features = {{Feature::Origin::Player, Feature::Fate::Buried, "cellar", {{58, 56, 0}, {64, 60, 6}}},
                   {Feature::Origin::Structure, Feature::Fate::Buried, "mine", {{-64, 10, 0}, {-58, 14, 6}}},
                   {Feature::Origin::Player, Feature::Fate::Cleared, "sign", {{0, 96, 60}, {0, 96, 60}}},
                   {Feature::Origin::Player, Feature::Fate::Cleared, "torch", {{0, 10, 60}, {0, 10, 60}}}};
  const Plan plan = planned(land);
  EXPECT_EQ((plan.keep[Column{60, 3}]), Keep::Protected);
  EXPECT_EQ((plan.keep[Column{-60, 3}]), Keep::Free);
  EXPECT_EQ(plan.cleared, std::vector<std::size_t>{2});
}

TEST(Planner, SparesLivedInChunksWhenAsked) {
  Land land = plain(70, 70);
  land.chunks = {{{4, 0}, 3953, 6001}, {{-5, 0}, 3953, 6000}};
  Config config = defaultConfig();
  EXPECT_EQ((planned(land, config).keep[Column{70, 8}]), Keep::Free);
  config.protectLivedIn = true;
  const Plan plan = planned(land, config);
  EXPECT_EQ((plan.keep[Column{70, 8}]), Keep::Protected);
  EXPECT_EQ((plan.keep[Column{-70, 8}]), Keep::Free);
}

TEST(Planner, PaintsWholeCellsOfFreeLand) {
  Land land = plain(70, 70);
  setLand(land, {61, 1, 66, 6}, Keep::Protected, 70);
  const Plan plan = planned(land);
  int painted = 0;
  forEachSquare<CellPos>(land.bounds, [&](CellPos cell) {
    const int columns = countWhere(cell.box(), [&](Column c) { return plan.traits[c].has(Trait::Biome); });
    const int free = countWhere(cell.box(), [&](Column c) { return plan.keep[c] == Keep::Free; });
    ASSERT_TRUE(columns == 0 || (columns == 16 && free == 16));
    painted += columns;
  });
  EXPECT_GT(painted, 30'000);
}

TEST(Planner, ChangesNothingWithoutABase) {
  Land land = plain(70, 70);
  setLand(land, kBase, Keep::Free, 90);
  EXPECT_EQ(planned(land).layout().size(), 0U);
}
}  // namespace
}  // namespace seam
