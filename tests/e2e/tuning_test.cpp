#include <fstream>

#include "libsurvey/file_watch.h"
#include "preview/raster.h"
#include "tests/support/scratch.h"
#include "tests/support/watcher.h"

namespace seam::test {
namespace {
namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Tuning : public testing::Test {
 protected:
  void SetUp() override { ASSERT_THAT(synth("3", "land.survey"), Succeeds()); }

  [[nodiscard]] Outcome synth(const std::string& seed, const std::string& file) const {
    return dir.seam({"synth", "--seed", seed, "--size", "384", "-o", file});
  }
  [[nodiscard]] Outcome with(const std::string& command, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {command, "land.survey"});
    return dir.seam(arguments);
  }
  /// Whether plan.png is what a plain run draws.
  [[nodiscard]] bool isCurrent(std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.end(), {"-o", "plain.png"});
    EXPECT_THAT(with("preview", arguments), Succeeds());
    return dir.read("plain.png") == dir.read("plan.png");
  }
  void saveInPlace(const fs::path& file, std::string_view text) const { std::ofstream(dir / file) << text; }

  Scratch dir;
};

TEST(FileWatch, NoticesEachKindOfSaveWithOrWithoutEvents) {
  for (const auto method : {FileWatch::Method::EventsAndPolling, FileWatch::Method::Polling}) {
    const Scratch dir;
    dir.write("a.json", "1");
    dir.write("real/b.json", "1");
    fs::create_symlink("real/b.json", dir / "link.json");
    FileWatch watch(method);
    for (const char* file : {"a.json", "link.json", "later/c.json"}) watch.add(dir / file);

    dir.write("unrelated.json", "1");
    std::ofstream(dir / "a.json") << "22";
    EXPECT_THAT(watch.wait(), ElementsAre(dir / "a.json"));
    dir.write("real/b.json", "333");
    EXPECT_THAT(watch.wait(), ElementsAre(dir / "link.json"));
    dir.write("later/c.json", "1");
    EXPECT_THAT(watch.wait(), ElementsAre(dir / "later/c.json"));
    fs::remove(dir / "a.json");
    EXPECT_THAT(watch.wait(), ElementsAre(dir / "a.json"));
  }
}

TEST_F(Tuning, WatchRedrawsOnEachSaveAndKeepsThePictureThroughABrokenOne) {
  Watcher watcher(dir, "preview land.survey");
  ASSERT_TRUE(watcher.says("watching"));
  const std::string first = dir.read("plan.png");

  saveInPlace("config/tinfoil-fold.json", R"({"lagonWidth": 20})");
  ASSERT_TRUE(watcher.says("did you mean"));
  EXPECT_TRUE(dir.read("plan.png") == first);

  dir.write("config/tinfoil-fold.json", R"({"lagoonWidth": 20})");  // by rename
  ASSERT_TRUE(watcher.says("knob lagoonWidth: 44 -> 20"));
  ASSERT_TRUE(watcher.says("wrote plan.png"));
  EXPECT_TRUE(dir.read("plan.png") != first && isCurrent());

  dir.write("config/tinfoil-common.toml", "[folds]\nseed = 9\n");
  ASSERT_TRUE(watcher.says("wrote plan.png"));
  EXPECT_TRUE(isCurrent());

  ASSERT_THAT(synth("4", "land.survey"), Succeeds());
  ASSERT_TRUE(watcher.says("wrote plan.png"));
  EXPECT_TRUE(isCurrent());
}

TEST_F(Tuning, WatchWaitsForABrokenConfigToBeMendedButNotForBadUsage) {
  EXPECT_THAT(with("preview", {"--watch", "--set", "warp=-1"}), Refuses("warp cannot be"));
  EXPECT_THAT(with("preview", {"--watch", "-c", "absent.json"}), Refuses("absent.json"));
  dir.write("a.json", "{");
  Watcher watcher(dir, "preview land.survey -c a.json");
  ASSERT_TRUE(watcher.says("watching"));
  saveInPlace("a.json", "{}");
  ASSERT_TRUE(watcher.says("wrote plan.png"));
  EXPECT_TRUE(isCurrent({"-c", "a.json"}));
}

TEST_F(Tuning, APictureReproducesItselfViewAndAll) {
  ASSERT_THAT(with("preview", {"--style", "gorge", "--seed", "-5", "--set", "lagoonWidth=44", "--view",
                               "zones", "--scale", "1/3", "--bare"}),
              Succeeds());
  dir.write("config/tinfoil-fold.json", R"({"seamBelt": 3})");
  EXPECT_TRUE(isCurrent({"-c", "plan.png"}));
  EXPECT_FALSE(isCurrent({"-c", "plan.png", "--view", "plan"}));
  dir.write("same.json", R"({"seed": -5, "lagoonWidth": 44})");
  EXPECT_EQ(dir.seam({"config", "-c", "plan.png", "--style", "slope"}).out,
            dir.seam({"config", "-c", "same.json", "--style", "slope"}).out);

  EXPECT_THAT(with("preview", {"-c", "plan.png"}), Refuses("one of this command's inputs"));
  EXPECT_THAT(with("preview", {"-c", "plan.png", "-o", "b.png"}).err, IsEmpty());
  ASSERT_THAT(synth("4", "land.survey"), Succeeds());
  EXPECT_THAT(with("preview", {"-c", "plan.png", "-o", "b.png"}).err, HasSubstr("another survey"));
}

/// Whether the sheet holds the tile, pixel for pixel.
bool shows(const Raster& sheet, const Raster& tile) {
  const std::size_t size = tile.pixelBytes() * static_cast<std::size_t>(tile.width);
  const auto matchesAt = [&](int x, int y) {
    for (int row = 0; row < tile.height; ++row) {
      if (std::memcmp(sheet.row(y + row) + 3 * x, tile.row(row), size) != 0) return false;
    }
    return true;
  };
  for (int y = 0; y + tile.height <= sheet.height; ++y) {
    for (int x = 0; x + tile.width <= sheet.width; ++x) {
      if (matchesAt(x, y)) return true;
    }
  }
  return false;
}

TEST_F(Tuning, EachTileOfASweepIsThePreviewOfItsValues) {
  const std::vector<std::string> sweep{"--vary",  "seed=1..3", "--vary",   "style=calm, gorge",
                                       "--scale", "1/2",       "--report", "r.json"};
  const Outcome outcome = with("sweep", sweep);
  ASSERT_THAT(outcome, Succeeds());
  EXPECT_THAT(outcome.out, HasSubstr("seed 3, style gorge: cut "));
  EXPECT_TRUE(dir.has("r-6.json"));
  const std::string bytes = dir.read("sheet.png");
  const Raster sheet = decodePng({bytes, "sheet.png"});
  for (const auto& [seed, style] : {std::pair{"1", "calm"}, {"3", "gorge"}, {"4", "gorge"}}) {
    ASSERT_THAT(with("preview", {"--seed", seed, "--style", style, "--scale", "1/2", "--bare"}), Succeeds());
    EXPECT_EQ(shows(sheet, decodePng({dir.read("plan.png"), "plan.png"})), *seed != '4') << seed;
  }
  for (const char* threads : {"1", "5"}) {
    std::vector<std::string> again = sweep;
    again.insert(again.end(), {"--threads", threads});
    ASSERT_THAT(with("sweep", again), Succeeds());
    EXPECT_TRUE(dir.read("sheet.png") == bytes) << threads;
  }
}

TEST_F(Tuning, SweepRefusesBadValuesBeforeItWritesAnything) {
  EXPECT_THAT(with("sweep", {"--vary", "lagonWidth=1,2"}), Refuses("did you mean"));
  EXPECT_THAT(with("sweep", {"--vary", "lagoonWidth=1,9999"}), Refuses("cannot be 9999"));
  EXPECT_THAT(with("sweep", {"--vary", "lagoonWidth="}), Refuses("cannot be"));
  EXPECT_THAT(with("sweep", {"--vary", "seed=1..99999999999"}), Refuses("at most 256"));
  EXPECT_THAT(with("sweep", {"--vary", "seed=1", "--vary", "seed=2"}), Refuses("twice"));
  EXPECT_THAT(with("sweep", {"--vary", "seed=1", "--vary", "warp=2", "--vary", "islets=1"}),
              Refuses("two knobs"));
  EXPECT_THAT(with("sweep", {"--vary", "seed=1", "-o", "land.survey"}), Refuses("inputs"));
  EXPECT_FALSE(dir.has("sheet.png"));
}
}  // namespace
}  // namespace seam::test
