#include <nlohmann/json.hpp>

#include <cstring>

#include "preview/png.h"
#include "preview/raster.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

testing::Matcher<const Outcome&> Fails(const std::string& text) {
  return AllOf(Field("status", &Outcome::status, 1), Field("stdout", &Outcome::out, HasSubstr(text)));
}

class Regression : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_THAT(dir.seam({"synth", "--seed", "3", "--size", "384", "-o", "suite/land.survey"}), Succeeds());
  }

  void draw(const std::string& file, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(),
                     {"preview", "suite/land.survey", "--bare", "--scale", "1", "-o", file});
    ASSERT_THAT(dir.seam(arguments), Succeeds());
  }

  /// Saves one of our pictures again with one pixel a little bluer, and all else that it carries.
  void nudge(const std::string& file, const std::string& copy, int x, int y) const {
    const PngFile png(dir.read(file), file);
    const Raster raster = decodePng(png);
    Image image(raster.width, raster.height);
    for (int row = 0; row < image.height(); ++row)
      std::memcpy(image.row(row).data(), raster.row(row), image.row(row).size_bytes());
    image.row(y)[static_cast<std::size_t>(x)].b ^= 1;
    std::vector<PngChunk> chunks;
    for (const char* type : {"iTXt", "plAN"}) {
      for (const std::string_view data : png.chunks(type)) chunks.push_back({type, std::string(data)});
    }
    dir.write(copy, encodePng(image, Workers(1), chunks));
  }

  /// Each case is given the survey, and a golden of its name.
  void writeSuite(std::string_view cases) const {
    json suite{{"cases", json::parse(cases)}};
    for (json& test : suite["cases"]) {
      test.emplace("survey", "land.survey");
      test.emplace("golden", "golden/" + test.value("name", "unnamed") + ".png");
      test.emplace("scale", 1);
    }
    dir.write("suite/suite.json", suite.dump());
  }
  [[nodiscard]] Outcome check(std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), {"check", "suite/suite.json"});
    return dir.seam(arguments);
  }

  Scratch dir;
};

TEST_F(Regression, DiffFindsOnePixelUnlessItIsAllowed) {
  draw("a.png", {});
  nudge("a.png", "b.png", 40, 7);
  EXPECT_THAT(dir.seam({"diff", "a.png", "a.png"}), Succeeds());

  const Outcome outcome = dir.seam({"diff", "a.png", "b.png", "--json", "-o", "diff.png"});

  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(json::parse(outcome.out).at("changedPixels"), 1);
  EXPECT_EQ(json::parse(outcome.out).at("regions"), json::parse(R"([{"box": [40, 7, 40, 7], "pixels": 1}])"));
  EXPECT_TRUE(dir.has("diff.png"));
  EXPECT_THAT(dir.seam({"diff", "a.png", "b.png", "--tolerance", "1"}), Succeeds());
  EXPECT_THAT(dir.seam({"diff", "a.png", "b.png", "--max-pixels", "1"}), Succeeds());
  draw("c.png", {"--crop", "0,0,9,9"});
  EXPECT_THAT(dir.seam({"diff", "a.png", "c.png", "--max-pixels", "999999"}), Fails("the size went from"));
}

TEST_F(Regression, DiffRefusesBadInput) {
  draw("a.png", {});
  dir.write("cut.png", dir.read("a.png").substr(0, 5000));
  EXPECT_THAT(dir.seam({"diff", "cut.png", "cut.png"}), Refuses("cut short"));
  EXPECT_THAT(dir.seam({"diff", "a.png", "suite/land.survey"}), Refuses("not a PNG"));
  EXPECT_THAT(dir.seam({"diff", "a.png", "absent.png"}), Refuses("absent.png"));
  EXPECT_THAT(dir.seam({"diff", "a.png", "a.png", "-o", "new/../a.png"}), Refuses("inputs"));
  EXPECT_THAT(dir.seam({"diff", "a.png", "a.png", "--tolerance", "256"}), Refuses("0 to 255"));
}

TEST_F(Regression, DiffTellsTheKnobsAndTheZoneMovesThatTheExportsShow) {
  draw("a.png", {"--export", "a"});
  draw("b.png", {"--export", "b", "--set", "lagoonWidth=20", "--set", "bandWidth=60"});
  constexpr const char* kCountMoves = R"(
import json, numpy as np
meta, a, b = json.load(open("a/meta.json")), np.load("a/zone.npy"), np.load("b/zone.npy")
names, (x0, z0), moves = meta["zones"], meta["origin"], []
for old, new in set(zip(a[a != b].tolist(), b[a != b].tolist())):
    z, x = np.nonzero((a == old) & (b == new))
    box = [int(v) for v in (x0 + x.min(), z0 + z.min(), x0 + x.max(), z0 + z.max())]
    moves.append({"from": names[old], "to": names[new], "columns": len(x), "box": box})
print(json.dumps(moves)))";
  const Outcome counted = dir.run({"/usr/bin/python3", "-c", kCountMoves});
  ASSERT_THAT(counted, Succeeds());

  const json plan = json::parse(dir.seam({"diff", "a.png", "b.png", "--json"}).out).at("plan");

  EXPECT_EQ(plan.at("knobs"), json::parse(R"([{"key": "bandWidth", "from": 160, "to": 60},
                                              {"key": "lagoonWidth", "from": 44, "to": 20}])"));
  EXPECT_GT(plan.at("zoneMoves").size(), 3);
  EXPECT_TRUE(std::ranges::is_permutation(plan.at("zoneMoves"), json::parse(counted.out)))
      << plan << counted.out;
  EXPECT_THAT(dir.seam({"diff", "a.png", "b.png"}), Fails("LAGOON -> OUTER"));
}

TEST_F(Regression, OnePixelFailsTheCheckAndUpdateThenPassesIt) {
  dir.write("suite/narrow.json", R"({"lagoonWidth": 20})");
  writeSuite(R"([{"name": "one", "config": "narrow.json"}, {"name": "two", "view": "zones"}])");
  EXPECT_THAT(check(), Fails("no golden"));
  EXPECT_FALSE(dir.has("suite/golden"));
  ASSERT_THAT(check({"--update"}), Succeeds());
  ASSERT_THAT(check(), Succeeds());
  const std::string golden = dir.read("suite/golden/one.png");
  const auto written = fs::last_write_time(dir / "suite/golden/two.png");

  nudge("suite/golden/one.png", "suite/golden/one.png", 100, 100);
  EXPECT_THAT(check({"--out", "out"}), Fails("1 pixel changed"));
  EXPECT_TRUE(dir.read("out/one/expected.png") == dir.read("suite/golden/one.png"));
  EXPECT_THAT(dir.seam({"diff", "out/one/actual.png", "out/one/expected.png"}), Fails("1 pixel"));
  EXPECT_THAT(dir.read("out/index.html"), HasSubstr("src=\"one/diff.png\""));
  EXPECT_THAT(dir.read("out/junit.xml"), HasSubstr(R"(tests="2" failures="1")"));
  EXPECT_THAT(dir.read("out/summary.md"), HasSubstr("| one | failed | 1 pixel changed"));

  ASSERT_THAT(check({"--update"}), Succeeds());
  EXPECT_THAT(check({"--out", "out"}), Succeeds());
  EXPECT_TRUE(dir.read("suite/golden/one.png") == golden);
  EXPECT_EQ(fs::last_write_time(dir / "suite/golden/two.png"), written);
  EXPECT_FALSE(dir.has("out/one"));
  EXPECT_FALSE(dir.has("config"));
}

TEST_F(Regression, AnotherPlanUnderTheSamePixelsFailsAndSaysWhy) {
  writeSuite(R"([{"name": "a", "view": "before", "bare": true}])");
  ASSERT_THAT(check({"--update"}), Succeeds());
  writeSuite(R"([{"name": "a", "view": "before", "bare": true, "livedInMinutes": 6}])");
  EXPECT_THAT(check(), Succeeds());
  for (const auto& [setting, layer] : {std::pair{"overgrowth=2", "trees: "},
                                       {"fissureDepth=12", "ground: "},
                                       {"seamBiome=false", "biome: "}}) {
    writeSuite(json{{{"name", "a"}, {"view", "before"}, {"bare", true}, {"set", {setting}}}}.dump());
    EXPECT_THAT(check(), AllOf(Fails("the same pixels, but another plan"), Fails("knob "), Fails(layer)));
  }
  ASSERT_THAT(check({"--update"}), Succeeds());
  EXPECT_THAT(check(), Succeeds());
}

TEST_F(Regression, ACaseTakesThePreviewsOptionsAndNotTheConfigFolder) {
  draw("suite/golden/a.png", {"--style", "gorge", "--seed", "4", "--set", "warp=3", "--overlay",
                              "biome,contours", "--crop", "-90,-80,70,60"});
  writeSuite(
      R"([{"name": "a", "style": "gorge", "seed": 4, "set": {"warp": 3}, "overlay": ["biome", "contours"],
                  "crop": [-90, -80, 70, 60], "bare": true, "report": "a.json"}])");
  dir.write("config/tinfoil-fold.json", "broken");
  EXPECT_THAT(check(), Succeeds());
  EXPECT_TRUE(dir.has("suite/a.json"));
  EXPECT_FALSE(dir.has("seam-check"));
}

TEST_F(Regression, UpdateDoesNotLetTwoCasesFightOverAGolden) {
  writeSuite(R"([{"name": "a"}, {"name": "b", "golden": "golden/a.png", "seed": 2}])");
  EXPECT_THAT(check({"--update"}), Fails("1 updated, 1 failed"));
  EXPECT_THAT(check(), Fails("1 passed, 1 failed"));
}

TEST_F(Regression, NamesStayTextAndStayInsideTheReportsFolder) {
  writeSuite(
      R"([{"name": "../<b>&|\u0001\"", "golden": "a.png"}, {"name": "A", "survey": "absent"}, {"name": "a"}])");
  EXPECT_THAT(check({"--out", "out"}), Refuses("absent"));
  EXPECT_THAT(dir.run({"/usr/bin/python3", "-c", "import xml.dom.minidom as x; x.parse('out/junit.xml')"}),
              Succeeds());
  EXPECT_THAT(dir.read("out/junit.xml"), HasSubstr(R"(tests="3" failures="2" errors="1")"));
  EXPECT_THAT(dir.read("out/index.html"), Not(HasSubstr("<b>")));
  EXPECT_THAT(dir.read("out/summary.md"), HasSubstr(R"(../\<b\>\&\|)"));
  EXPECT_TRUE(dir.has("out/----b-----/actual.png"));
}

TEST_F(Regression, AnEmptySuiteFailsAndABadOneIsRefused) {
  writeSuite("[]");
  EXPECT_THAT(check(), Fails("no cases"));
  EXPECT_THAT(check({"--update"}), Fails("no cases"));
  for (const auto& [cases, message] :
       {std::pair{R"([{"veiw": "zones"}])", R"(did you mean "view"?)"},
        {R"([{"view": "zone"}])", "at /cases/0"},
        {R"([{"bandWidth": 9999}])", "at /cases/0: bandWidth cannot be"},
        {R"([{"bare": "yes"}])", "true or false"},
        {R"([{"golden": "land.survey"}])", "not a PNG"},
        {R"([{"name": "a"}, {"name": "a"}])", "also named"},
        {R"([{"name": "a", "golden": "../seam-check/a/expected.png"}])", "suite's own"},
        {R"([{"report": "suite.json"}])", "suite's own"}}) {
    writeSuite(cases);
    EXPECT_THAT(check({"--update"}), Refuses(message));
  }
}

TEST(Goldens, TheBundledSurveysStillDrawTheirGoldens) {
  const Scratch dir;
  EXPECT_THAT(dir.seam({"check", sourcePath("testdata/suite.json")}), Succeeds())
      << "`build/bin/seam check testdata/suite.json` shows the changes, and --update accepts them";
}
}  // namespace
}  // namespace seam::test
