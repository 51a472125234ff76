#include <gtest/gtest.h>

#include "libplanner/field/distance_field.h"
#include "libplanner/field/membrane.h"
#include "libplanner/noise/noise.h"

namespace seam {
namespace {
/// Specks and boxes, the boxes for the flat stretches that the envelope treats as one.
std::vector<Column> scatterSources(Dice dice, const Box& box, Mask& mask) {
  std::vector<Column> sources;
  for (int i = dice.between(1, 12); i > 0; --i) {
    const auto roll = [&](int n, int low, int high) { return dice.with(i).with(n).between(low, high); };
    const Column corner{roll(0, box.x0, box.x1), roll(1, box.z0, box.z1)};
    const Box patch = Box::spanning(corner, corner + Column{roll(2, 0, 1) * roll(3, 0, 40), roll(4, 0, 2)});
    forEachColumn(patch.clippedTo(box), [&](Column c) {
      mask[c] = 1;
      sources.push_back(c);
    });
  }
  std::ranges::sort(sources);
  return sources;
}

TEST(DistanceField, FindsTheSameSourceAsTryingThemAll) {
  const Workers workers(2);
  const Box box{-64, -64, 63, 63};
  for (int seed = 0; seed < 12; ++seed) {
    Mask mask(TileLayout::covering(box), 0);
    const std::vector<Column> sources = scatterSources(Dice(seed, "sources"), box, mask);
    const int reach = seed % 2 == 0 ? 200 : 30;

    const Grid<Nearest> nearest = findNearest(mask, reach, workers);

    for (Slot slot = 0; mask.layout().has(slot); slot += 3) {
      const Column c = mask.layout().column(slot);
      const Column best =
          std::ranges::min(sources, {}, [&](Column source) { return squaredLength(source - c); });
      if (squaredLength(best - c) <= reach * reach) {
        ASSERT_EQ(nearest[c].from(c), best) << "seed " << seed << " at " << c.x << "," << c.z;
      } else {
        ASSERT_GT(nearest[c].squared(), reach * reach) << "seed " << seed;
      }
    }
  }
}

TEST(DistanceField, FindsNothingAlongARowLongerThanItsOffsetsHold) {
  Mask mask(TileLayout::covering({0, 0, 40'000, 0}), 0);
  mask[Column{0, 0}] = 1;
  const Grid<Nearest> nearest = findNearest(mask, 100, Workers(1));
  EXPECT_EQ((nearest[Column{60, 11}].squared()), 61 * 61);
  EXPECT_FALSE((nearest[Column{39'000, 0}].found()));
}

TEST(Noise, IsTheSameOnEveryVectorTarget) {
  const auto sample = [](VectorTarget target) {
    return Noise(Dice(3, "test"), 40, 3, Workers(1, target)).tile({-7, 468'000});
  };
  for (const VectorTarget target : usableVectorTargets())
    EXPECT_EQ(sample(target), sample(VectorTarget::Baseline));
}

TEST(Noise, IsSmoothAndVariedEvenAtTheWorldsBorder) {
  std::vector<Column> line;
  forEachColumn({kWorldReach - 4000, kWorldReach, kWorldReach, kWorldReach},
                [&](Column c) { line.push_back(c); });
  const std::vector<float> values = Noise(Dice(3, "test"), 40, 1, Workers(1)).at(line);

  EXPECT_LT(std::ranges::min(values), -0.7F);
  EXPECT_GT(std::ranges::max(values), 0.7F);
  for (std::size_t i = 1; i < values.size(); ++i) ASSERT_NEAR(values[i], values[i - 1], 0.25F);
}

TEST(Membrane, RisesSteadilyFromOneLineOfPinsToAnother) {
  const Box box{0, 0, 63, 63};
  std::vector<Pin> pins;
  for (int z = 0; z < kTileSide; ++z) pins.insert(pins.end(), {{{1, z}, 0}, {{61, z}, 60}});
  TileFloats values;
  Membrane(TileLayout::covering(box), pins, 4).sampleTaut({0, 0}, values);

  for (int x = 1; x <= 61; ++x) EXPECT_NEAR(values[TileLayout::withinTile({x, 30})], x - 1, 2) << x;
}
}  // namespace
}  // namespace seam
