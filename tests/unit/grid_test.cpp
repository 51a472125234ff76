#include "libsurvey/grid.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "libsurvey/box_set.h"
#include "libsurvey/error.h"

namespace seam {
namespace {
TEST(Grid, ReadsAsOutsideWhereItHasNoTile) {
  Grid<int> grid = Grid<int>::unset(TileLayout::of({{-1, 0}, {3, 2}}), -7);
  std::ranges::fill(grid.values(), 1);

  EXPECT_EQ((grid[Column{-1, 63}]), 1);
  EXPECT_EQ((grid[Column{0, 63}]), -7);
  EXPECT_EQ((grid[Column{9000, -9000}]), -7);
}

TEST(BoxSet, TheInteriorHoldsOnceEachColumnWhoseWholeSquareIsLand) {
  std::mt19937 random(1);
  const auto upTo = [&](unsigned most) { return static_cast<int>(random() % most); };
  const auto holders = [](const std::vector<Box>& boxes, Column c) {
    return std::ranges::count_if(boxes, [&](const Box& box) { return box.contains(c); });
  };
  for (int round = 0; round < 60; ++round) {
    std::vector<Box> land(8);
    for (Box& box : land) {
      const Column corner{upTo(20) - 10, upTo(20) - 10};
      box = {corner.x, corner.z, corner.x + upTo(12) - 1, corner.z + upTo(12) - 1};
    }
    const int depth = round % 3;
    const std::vector<Box> interior = interiorOf(land, depth);
    forEachColumn(Box{-12, -12, 24, 24}, [&](Column c) {
      bool deep = true;
      forEachColumn(Box::spanning(c, c).grown(depth),
                    [&](Column near) { deep = deep && holders(land, near) > 0; });
      EXPECT_EQ(holders(interior, c), deep ? 1 : 0) << round;
    });
  }
}

TEST(Grid, NeighboursCrossTileBorders) {
  const SharedLayout layout = TileLayout::of({{-1, 0}, {0, 0}, {0, -1}});
  for (Slot slot = 0; layout->has(slot); ++slot) {
    const auto [x, z] = layout->column(slot);
    const std::array expected{layout->slot({x - 1, z}), layout->slot({x + 1, z}), layout->slot({x, z - 1}),
                              layout->slot({x, z + 1})};
    ASSERT_EQ(layout->neighbours(slot), expected) << x << "," << z;
  }
}

TEST(Grid, ABoxReadsBackAsWritten) {
  const Box box{-70, -3, 5, 66};
  Grid<int> grid(TileLayout::covering(box), 0);
  std::vector<int> written(static_cast<std::size_t>(box.area()));
  std::iota(written.begin(), written.end(), 1);

  grid.write(box, written);
  std::vector<int> found(written.size());
  grid.read(box, found);

  EXPECT_EQ(found, written);
  EXPECT_EQ((grid[Column{-69, -2}]), box.width() + 2);
}

TEST(Grid, RefusesLandPastTheLimitBeforeAllocating) {
  EXPECT_THROW((void)TileLayout::covering({0, 0, 20'000'000, 20'000'000}), InputError);
}
}  // namespace
}  // namespace seam
