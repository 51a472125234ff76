#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>

#include "libplanner/noise/dice.h"
#include "libplanner/port/margin.h"
#include "libplanner/port/min_cut.h"
#include "libplanner/port/outline.h"
#include "libplanner/walls/kept_side.h"

namespace seam::test {
namespace {
using HeightAt = std::function<int(Column)>;

ChunkSet chunksUnder(const Box& box) {
  ChunkSet chunks;
  forEachSquare<ChunkPos>(box, [&](ChunkPos at) { chunks.insert(at); });
  return chunks;
}

Rims rimsFrom(ChunkPos at, const HeightAt& height, std::uint16_t biome = 1) {
  Rims rims;
  for (const Facing facing : kFacings) {
    Rim& rim = rims[static_cast<std::size_t>(facing)];
    for (std::size_t i = 0; i < kRimLength; ++i) {
      rim.ground[i] = static_cast<Height>(height(rimColumn(at, facing, i)));
      rim.behind[i] = static_cast<Height>(height(rimColumn(at, facing, i) - stepTowards(facing)));
    }
    rim.water.fill(kNoHeight);
    rim.biome.fill(biome);
  }
  return rims;
}

TEST(MinCut, CostsNoMoreThanAnyOtherCut) {
  constexpr std::size_t kNodes = 9;
  for (int seed = 0; seed < 200; ++seed) {
    std::vector<MinCut::Link> links;
    std::vector<MinCut::Cost> costs;
    for (int i = 0; i < 24; ++i) {
      const Dice dice = Dice(seed, "link").with(i);
      const auto from = static_cast<std::size_t>(dice.between(0, kNodes - 1));
      links.push_back(
          {from, (from + static_cast<std::size_t>(dice.with(1).between(1, kNodes - 1))) % kNodes});
      costs.push_back(dice.with(2).between(0, 5));
    }
    const auto costOf = [&](unsigned inside) {
      MinCut::Cost sum = 0;
      for (std::size_t i = 0; i < links.size(); ++i)
        sum += (inside >> links[i].from & ~(inside >> links[i].to) & 1) * costs[i];
      return sum;
    };
    unsigned found = 0;
    const std::vector<bool> inside = MinCut(kNodes, links).solve(costs);
    for (std::size_t node = 0; node < kNodes; ++node) found |= unsigned{inside[node]} << node;
    ASSERT_EQ(found & 3, 1U) << seed;
    for (unsigned other = 1; other < 1U << kNodes; other += 4)
      ASSERT_TRUE(costOf(other) > costOf(found) || (costOf(other) == costOf(found) && (found & ~other) == 0))
          << seed;
  }
}

/// The old world is a hill that comes down to the new one's plain five chunks from the middle.
class Margin : public testing::Test {
 protected:
  Margin() {
    const auto hill = [](Column c) {
      return 64 + std::max(0, 80 - std::max(std::abs(c.x), std::abs(c.z))) / 2;
    };
    for (const ChunkPos at : chunksUnder({-192, -192, 191, 191})) {
      site.old.rims[at] = rimsFrom(at, hill);
      site.fresh.rims[at] = rimsFrom(at, [](Column) { return 64; });
    }
    site.base = chunksUnder({-16, -16, 15, 15});
  }
  static Landmark landmark(Feature::Origin origin, const Box& box) {
    return {origin, "", box, chunksUnder(box), chunksUnder(box)};
  }
  [[nodiscard]] double stepOf(const ChunkSet& chunks) const {
    return measureEdge(edgeSteps(site, chunks)).p75;
  }

  PortSite site;
};

TEST_F(Margin, GrowsToWhereTheWorldsAgreeAndNoFurther) {
  EXPECT_EQ(evenMargin(site), chunksUnder({-48, -48, 47, 47}));
  EXPECT_EQ(stepOf(evenMargin(site)), 16);
  EXPECT_EQ(agreeingMargin(site, 8), chunksUnder({-80, -80, 79, 79}));
  EXPECT_THAT(agreeingMargin(site, 3), testing::IsSubsetOf(chunksUnder({-64, -64, 63, 63})));
}

TEST_F(Margin, KeepsOutOfNewBuildsAndOfLandThatEitherWorldLacks) {
  site.fresh.landmarks.push_back(landmark(Feature::Origin::Player, {20, 0, 24, 4}));
  site.old.rims.erase({-3, 0});
  site.fresh.rims.erase({0, 4});
  for (const ChunkSet& chunks : {evenMargin(site), agreeingMargin(site, 8)}) {
    EXPECT_FALSE(chunks.contains({1, 0}) || chunks.contains({-3, 0}) || chunks.contains({0, 4}));
    EXPECT_THAT(missingAround(site, chunks), testing::IsEmpty());
  }
}

TEST_F(Margin, TakesAStructureWholeOrNotAtAll) {
  site.old.landmarks.push_back(landmark(Feature::Origin::Structure, {70, 0, 100, 20}));
  site.fresh.landmarks.push_back(landmark(Feature::Origin::Structure, {-180, 0, -60, 20}));
  const ChunkSet chunks = agreeingMargin(site, 8);
  EXPECT_THAT(site.old.landmarks[0].chunks, testing::IsSubsetOf(chunks));
  EXPECT_THAT(chunks, testing::Each(testing::Not(testing::AnyOfArray(site.fresh.landmarks[0].chunks.begin(),
                                                                     site.fresh.landmarks[0].chunks.end()))));
}

TEST_F(Margin, JoinsCloseBasesAndSwallowsHoles) {
  site.old = site.fresh;
  site.base = {{-3, 0}, {3, 0}};
  EXPECT_TRUE(agreeingMargin(site, 8).contains({0, 0}));
  site.base = chunksUnder({-112, -112, 111, 111});
  for (const ChunkPos at : chunksUnder({-96, -96, 95, 95})) site.base.erase(at);
  EXPECT_TRUE(agreeingMargin(site, 8).contains({0, 0}) && evenMargin(site).contains({0, 0}));
}

class Walls : public testing::Test {
 protected:
  static constexpr Box kIsland{-32, -48, 47, 31};

  /// Gentle land that no chunk line shows in.
  static int rolling(Column c) { return 64 + std::abs((c.x + 2 * c.z + 1000) % 90 - 45) / 5; }

  void look(const HeightAt& height, std::uint16_t islandBiome = 1, int islandVersion = 3000) {
    BorderCollector collector;
    for (const ChunkPos at : chunksUnder({-160, -160, 159, 159})) {
      const bool inside = kIsland.contains(at.origin());
      collector.add({at, inside ? islandVersion : 3000}, rimsFrom(at, height, inside ? islandBiome : 1),
                    false);
    }
    graph = std::move(collector).finish();
    finding = findWalls(graph, 4);
  }
  [[nodiscard]] ChunkSet kept(const ChunkSet& built = {}) const {
    const std::vector<ChunkPos> chunks = chooseKeptSide(graph, finding, built, 1, 160).chunks;
    return {chunks.begin(), chunks.end()};
  }

  ChunkGraph graph;
  WallFinding finding;
};

TEST_F(Walls, AreFoundWithNoChangeOfVersionOrBiome) {
  look([](Column c) { return rolling(c) + (kIsland.contains(c) ? 9 : 0); });
  ASSERT_EQ(finding.walls.size(), 4U);
  for (const Wall& wall : finding.walls) {
    EXPECT_EQ(wall.length(), 80);
    EXPECT_NEAR(wall.height, 9, 1);
  }
  EXPECT_EQ(kept(), chunksUnder(kIsland));
  EXPECT_FALSE(kept({{8, 8}}).contains({0, 0}));
}

TEST_F(Walls, TheOlderSideIsKeptEvenIfTheOtherIsBuiltOn) {
  look([](Column c) { return rolling(c) + (kIsland.contains(c) ? 9 : 0); }, 2, 1343);
  EXPECT_EQ(kept({{8, 8}}), chunksUnder(kIsland));
}

TEST_F(Walls, ACliffAQuarryAndAMendedFrontierAreNone) {
  look([](Column c) { return rolling(c) + (c.x > 3 * std::abs(c.z % 7) - 9 ? 30 : 0); });
  EXPECT_THAT(finding.walls, testing::IsEmpty());
  look([](Column c) { return kIsland.contains(c) ? 5 : rolling(c); });
  EXPECT_THAT(finding.walls, testing::IsEmpty());
  look([](Column c) { return rolling(c) + (Box{-32, 2, -20, 5}.contains(c) ? 12 : 0); }, 2, 1343);
  EXPECT_THAT(finding.walls, testing::IsEmpty());
}

TEST_F(Walls, OneThatDiesAwayAtBothEndsIsStillFound) {
  look([](Column c) { return rolling(c) + (c.x < 0 ? 0 : std::max(0, 60 - std::abs(c.z) - c.x) / 3); });
  ASSERT_EQ(finding.walls.size(), 1U);
  EXPECT_EQ(finding.walls[0].from.x, 0);
  EXPECT_GT(finding.walls[0].length(), 90);
  EXPECT_NE(kept().contains({0, 0}), kept().contains({-1, 0}));
}
}  // namespace
}  // namespace seam::test
