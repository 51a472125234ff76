#include <gmock/gmock.h>

#include <set>

#include "libplanner/noise/dice.h"
#include "libworld/anvil/chunk_reader.h"
#include "libworld/journal/staged_world.h"
#include "tests/support/made_world.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
TEST(NumericCodes, ListExactlyTheCodesThatASectionHolds) {
  for (int seed = 0; seed < 40; ++seed) {
    const Dice dice(seed, "section");
    std::string ids(4096, 1);
    std::string data(2048, 0);
    std::string highIds(seed % 2 == 0 ? 0 : 2048, 0);
    for (int speck = 0; speck < seed * seed * (seed < 38 ? 1 : 10); ++speck) {
      std::string& bytes = speck % 3 == 0 ? data : speck % 7 == 0 && !highIds.empty() ? highIds : ids;
      const auto at =
          static_cast<std::size_t>(dice.with(speck).between(0, static_cast<int>(bytes.size()) - 1));
      bytes[at] = static_cast<char>(dice.with(speck).with("byte").between(0, 255));
    }
    std::string copy;
    const NumericCodes numbers = NumericCodes{ids, highIds, data}.copiedTo(copy);
    SectionCodes unpacked;
    numbers.unpack(0, unpacked);
    SectionCodes oneByOne;
    for (std::size_t i = 0; i < oneByOne.size(); ++i) oneByOne[i] = NumericCodes{ids, highIds, data}[i];
    ASSERT_TRUE(unpacked == oneByOne) << seed;
    for (const VectorTarget target : usableVectorTargets())
      ASSERT_THAT(numbers.distinct(target),
                  testing::ElementsAreArray(std::set(oneByOne.begin(), oneByOne.end())))
          << seed;
  }
}

class CachedChunks : public testing::Test {
 protected:
  CachedChunks() { MadeWorld({0, 0, 47, 15}).save(dir / "world"); }

  /// Holding it keeps its address from being used again.
  static std::shared_ptr<const Chunk> read(const World& world, ChunkCache& cache, ChunkPos at) {
    ChunkReader reader(*world.chunks, &cache);
    EXPECT_NE(reader.read(at), nullptr);
    return reader.cached();
  }

  const Scratch dir;
};

TEST_F(CachedChunks, AreParsedOnceUntilTheirRecordChanges) {
  StagedWorld staged(openWorld(dir / "world"));
  ChunkCache cache;
  const auto first = read(staged.world(), cache, {0, 0});
  EXPECT_EQ(read(staged.world(), cache, {0, 0}), first);

  MadeWorld livedIn({0, 0, 15, 15});
  livedIn.chunks[{0, 0}].inhabitedTicks = 7;
  staged.put(RecordKind::Region, {0, 0}, {Compression::None, livedIn.encode().at({0, 0})});
  EXPECT_EQ(read(staged.world(), cache, {0, 0})->inhabitedTicks(), 7);
  EXPECT_EQ(read(staged.before(), cache, {0, 0}), first);
}

TEST_F(CachedChunks, AreOnlyThoseThatAreNeededAgain) {
  const World world = openWorld(dir / "world");
  ChunkCache cache;
  ChunkReader reader(*world.chunks, &cache);
  EXPECT_NE(reader.read({0, 0}, ChunkReader::Need::Once), nullptr);
  EXPECT_EQ(reader.cached(), nullptr);
  const auto held = read(world, cache, {0, 0});
  EXPECT_EQ(reader.read({0, 0}, ChunkReader::Need::Once), held.get());
}

TEST_F(CachedChunks, MakeRoomOldestFirstAndOutlastThatWhileHeld) {
  const World world = openWorld(dir / "world");
  ChunkCache none(0);
  const auto sample = read(world, none, {0, 0});
  ChunkCache two(5 * (2 * sample->nbt().size() + sample->heldBytes()) / 2);
  const std::array held{read(world, two, {0, 0}), read(world, two, {1, 0}), read(world, two, {2, 0})};

  EXPECT_EQ(read(world, two, {1, 0}), held[1]);
  EXPECT_NE(read(world, two, {0, 0}), held[0]);
  EXPECT_EQ(held[0]->nbt(), sample->nbt());
  two.forget([](ChunkPos at) { return at.x == 2; });
  EXPECT_NE(read(world, two, {2, 0}), held[2]);
}
}  // namespace
}  // namespace seam::test
