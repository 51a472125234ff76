#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "libsurvey/files.h"
#include "libsurvey/survey_file.h"
#include "tests/support/scratch.h"
#include "tests/support/watcher.h"

namespace seam::test {
namespace {
constexpr std::string_view kFiveBiomes = R"({
  "Type": "NoiseRange", "DefaultBiome": "plains", "DefaultTransitionDistance": 48, "MaxBiomeEdgeDistance": 70,
  "Density": {"Type": "SimplexNoise2D", "Seed": "map", "Frequency": 0.003},
  "Biomes": {"z": {"Biome": "forest", "Min": 0.2, "Max": 0.7}, "a": {"Biome": "mountains", "Min": 0.6},
             "m": {"Biome": "swamp", "Min": -0.6, "Max": -0.2}, "b": {"Biome": "tundra", "Max": -0.6}}})";

class Biomes : public testing::Test {
 protected:
  [[nodiscard]] Outcome map(const std::string& file, const std::string& area,
                            std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"biomes", file, "--area", area});
    return dir.seam(more);
  }
  /// Maps a structure with these fields; single quotes stand for double ones.
  [[nodiscard]] Outcome mapFields(std::string fields, const std::string& area = "0,0,9,0") const {
    std::ranges::replace(fields, '\'', '"');
    dir.write("s.json", R"({"Type": "NoiseRange", )" + fields + "}");
    return map("s.json", area, {"--json"});
  }
  void expectJudged(const std::string& file, const std::string& area) const {
    ASSERT_THAT(map(file, area, {"--export", "out", "-o", "map.png"}), Succeeds()) << file;
    EXPECT_THAT(dir.run({"/usr/bin/python3", sourcePath("tests/judges/check_biomes.py"), file, "out"}),
                Succeeds())
        << file;
  }
  /// A box of an exported layer, given as columns from its corner.
  [[nodiscard]] std::string part(const std::string& file, std::size_t bytes, int width,
                                 const Box& box) const {
    const std::string all = dir.read(file).substr(128);
    std::string rows;
    for (int z = box.z0; z <= box.z1; ++z)
      rows += all.substr(static_cast<std::size_t>(z * width + box.x0) * bytes,
                         static_cast<std::size_t>(box.width()) * bytes);
    return rows;
  }

  Scratch dir;
};

TEST_F(Biomes, FollowTheRangeRuleInFileOrderWithScipysEdgeDistances) {
  dir.write("five.json", kFiveBiomes);
  expectJudged("five.json", "-330,-290,580,560");
  EXPECT_EQ(nlohmann::json::parse(dir.read("out/meta.json"))["biomes"],
            nlohmann::json({"plains", "forest", "mountains", "swamp", "tundra"}));
}

TEST_F(Biomes, AMapCutIntoPartsEqualsTheWholeOnAnyThreadCount) {
  dir.write("five.json", kFiveBiomes);
  ASSERT_THAT(map("five.json", "-100,-90,299,209", {"--export", "whole", "--threads", "1"}), Succeeds());
  for (const Box box :
       {Box{0, 0, 130, 76}, Box{131, 0, 399, 76}, Box{0, 77, 399, 298}, Box{7, 299, 7, 299}}) {
    const std::string area = fmt::format("{},{},{},{}", box.x0 - 100, box.z0 - 90, box.x1 - 100, box.z1 - 90);
    ASSERT_THAT(map("five.json", area, {"--export", "part", "--threads", "3"}), Succeeds());
    for (const auto& [name, bytes] :
         {std::pair{"/biome.npy", 2U}, {"/density.npy", 8U}, {"/edge_distance.npy", 8U}})
      EXPECT_TRUE(part(std::string("whole") + name, bytes, 400, box) ==
                  dir.read(std::string("part") + name).substr(128))
          << area << name;
  }
}

TEST_F(Biomes, BothExamplesOfTheSpecDraw) {
  SKIP_WITHOUT_SHARED("spec/noise-range.txt");
  const std::string spec = readFile(sharedPath("spec/noise-range.txt"), 1 << 20);
  int examples = 0;
  for (std::size_t at = 0; (at = spec.find("\n{\n", at)) != spec.npos; ++at, ++examples) {
    dir.write("example.json", spec.substr(at, spec.find("\n}\n", at) + 3 - at));
    expectJudged("example.json", "-200,-200,200,200");
  }
  EXPECT_EQ(examples, 2);
}

TEST_F(Biomes, EverySamplePackDraws) {
  SKIP_WITHOUT_SHARED("samples/hytale");
  const std::filesystem::path samples = sharedPath("samples/hytale");
  int drawn = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(samples)) {
    const std::string file = entry.path();
    if (!file.contains("WorldStructures/") || !file.ends_with(".json")) continue;
    if (!file.contains("te-whenua")) {
      expectJudged(file, "150,100,600,400");
      ++drawn;
      continue;
    }
    EXPECT_THAT(map(file, "0,0,9,9"),
                Refuses("at /Density/Name: no asset exports a density named \"Biome-Map\""));
    EXPECT_THAT(map(file, "0,0,9,9", {"--assets", samples / "scarforges"}), Succeeds());
  }
  EXPECT_GE(drawn, 9);
}

TEST_F(Biomes, ReportSharesAndWhatIsAmissWithTheRanges) {
  const Outcome outcome = mapFields(
      "'DefaultBiome': 'rest', 'Density': {'Type': 'Clamp', 'WallB': 20, 'Inputs': [{'Type': 'XValue'}]}, "
      "'Biomes': ["
      "{'Biome': 'a', 'Min': 0, 'Max': 2}, {'Biome': 'b', 'Min': 2, 'Max': 4}, {'Biome': 'hidden', 'Min': 1, "
      "'Max': 3},"
      "{'Biome': 'A', 'Min': 8, 'Max': 12}, {'Biome': 'far', 'Min': 12, 'Max': 20}, {'Biome': 'no', 'Min': "
      "21, 'Max': 22}],"
      "'SpawnPositions': {'Type': 'List', 'Positions': [{'X': 3, 'Y': 70}, {'X': 50}]}");
  ASSERT_THAT(outcome, Succeeds());
  const nlohmann::json report = nlohmann::json::parse(outcome.out);
  const auto each = [&](const char* list, const char* key) {
    nlohmann::json values;
    for (const nlohmann::json& entry : report.at(list)) values.push_back(entry.at(key));
    return values.dump();
  };
  EXPECT_EQ(each("biomes", "share"), "[0.3,0.5,0.2,0.0,0.0,0.0]");
  EXPECT_EQ(each("overlaps", "min") + each("overlaps", "max"), "[1.0,2.0][2.0,3.0]");
  EXPECT_EQ(report["gaps"].dump(), R"([{"max":8.0,"min":4.0}])");
  EXPECT_EQ(each("unreachable", "biome") + each("unreachable", "reason"),
            R"(["hidden","no"]["hidden","beyond"])");
  EXPECT_EQ(each("unmet", "biome"), R"(["far"])");
  EXPECT_EQ(report["spawns"].dump(), R"([{"at":[3.0,70.0,0.0],"biome":"b"}])");
  EXPECT_EQ(std::ranges::count(report["histogram"]["counts"].get<std::vector<int>>(), 1), 10);
  EXPECT_FALSE(dir.has("biomes.png"));
}

TEST_F(Biomes, WarnOfKeysThatSeemMisspelt) {
  const Outcome run = mapFields(
      "'DefaultBiome': 'a', 'Density': {'Type': 'SimplexNoise2D', 'Frequncy': 0.01, "
      "'seed': 'x', 'ScaleY': 2, 'Colour': 1}");
  ASSERT_THAT(run, Succeeds());
  EXPECT_THAT(run.err, testing::HasSubstr(R"("Frequncy" is ignored; did you mean "Frequency"?)"));
  EXPECT_THAT(run.err, testing::HasSubstr(R"("seed" is ignored)"));
  EXPECT_THAT(run.err, testing::Not(testing::ContainsRegex("ScaleY|Colour")));
}

TEST_F(Biomes, ASeedWithLeadingZerosIsDecimal) {
  const auto mapped = [&](const char* seed) {
    return map("coast", "0,0,99,99", {"--json", "--seed", seed}).out;
  };
  EXPECT_EQ(mapped("-010"), mapped("-10"));
  EXPECT_THAT(mapped("08"), testing::HasSubstr("\"seed\":8"));
}

TEST_F(Biomes, ErrorsNameTheFileAndThePath) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"'Density': {'Type': 'Sum', 'Inputs': [{'Type': 'Simplex'}]}",
       "s.json: at /Density/Inputs/0/Type: seam has no density node of type \"Simplex\""},
      {"'Density': {'Type': 'Abs', 'ExportAs': 'a', 'Inputs': [{'Type': 'Imported', 'Name': 'a'}]}",
       "at /Density/Inputs/0/Name: the imports form a cycle"},
      {"'Density': {'Type': 'Abs', 'Input': {'Type': 'XValue'}}", "at /Density/Input:"},
      {"'Density': {'Type': 'Normalizer', 'FromMin': 2, 'Inputs': [{'Type': 'XValue'}]}",
       "FromMin 2 is above FromMax 1"},
      {"'Density': {'Type': 'Distance', 'Curve': {'Points': [{'In': 1}, {'In': 1}]}}",
       "at /Density/Curve/Points/1:"},
      {"'Density': {'Type': 'SimplexNoise2D', 'Octaves': 1e9}", "at /Density/Octaves:"},
      {"'Density': {'Type': 'PositionsCellNoise', 'MaxDistance': 1e6, 'Positions': {'Type': 'Mesh2D', "
       "'PointGenerator': {'Type': 'Mesh'}}}",
       "at /Density/MaxDistance:"},
      {"'Biomes': [{'Biome': 'a', 'Min': 2}]", "at /Biomes/0: Min 2 is above Max 1"},
      {"'Biomes': {'k': {'Biome': 'a'}, 'k': {'Biome': 'b'}}", "two ranges have this key"},
      {"'Biomes': [{'Min': '0'}]", "without quotes"},
      {"'DefaultTransitionDistance': 0", "at /DefaultTransitionDistance:"},
      {"'MaxBiomeEdgeDistance': -1", "at /MaxBiomeEdgeDistance:"}};
  for (const auto& [fields, message] : cases) EXPECT_THAT(mapFields(fields), Refuses(message));
  EXPECT_THAT(mapFields("'Biomes': []", "0,0,99999,0"), Refuses("32768 blocks a side"));

  // Each level samples the one below at two points, so written out it has 2^40 nodes.
  std::string levels = "{'Type': 'XValue', 'ExportAs': '0'}";
  for (int i = 1; i <= 40; ++i) {
    levels += fmt::format(
        ", {{'Type': 'Sum', 'ExportAs': '{}', 'Inputs': [{{'Type': 'Imported', 'Name': '{}'}},"
        " {{'Type': 'Slider', 'SlideX': 1, 'Inputs': [{{'Type': 'Imported', 'Name': '{}'}}]}}]}}",
        i, i - 1, i - 1);
  }
  EXPECT_THAT(mapFields("'Density': {'Type': 'Sum', 'Inputs': [" + levels + "]}"),
              Refuses("more than 20000 nodes"));
}

TEST_F(Biomes, ImportsComeFromTheOwnPackFirstAndAreWatched) {
  const auto exporting = [](int value) {
    return fmt::format(R"({{"Type": "Constant", "ExportAs": "Map", "Value": {}}})", value);
  };
  const std::string structure = "pack/WorldStructures/Deep/s.json";
  dir.write(structure, R"({"Type": "NoiseRange", "Density": {"Type": "Imported", "Name": "Map"}})");
  dir.write("game/Server/HytaleGenerator/Density/a.json", exporting(1));
  dir.write("pack/Density/b.json", exporting(2));
  dir.write("pack/Biomes/unrelated.json", "{");

  Watcher watcher(dir, "biomes " + structure + " --area 0,0,9,9 --assets game");
  ASSERT_TRUE(watcher.says("a.json and pack/Density/b.json; the latter wins"));
  ASSERT_TRUE(watcher.says("density 2 to 2"));
  ASSERT_TRUE(watcher.says("watching"));
  dir.write("pack/Density/b.json", exporting(3) + ",");
  ASSERT_TRUE(watcher.says("left biomes.png as it was"));
  dir.write("pack/Density/b.json", exporting(4));
  EXPECT_TRUE(watcher.says("density 4 to 4"));
  dir.write("pack/Density/c.json", exporting(5));
  EXPECT_TRUE(watcher.says("density 5 to 5"));
}

TEST_F(Biomes, EachPresetMakesLandWithADryBaseAndItsOwnCharacter) {
  std::map<std::string, std::pair<double, int>> made;  // the share that is wet, and the highest ground
  for (const char* preset : {"hills", "coast", "mountains", "plains", "islands", "twins"}) {
    ASSERT_THAT(dir.seam({"synth", preset, "-o", "a.survey"}), Succeeds());
    const Land land = readSurvey(dir / "a.survey", Workers(1)).lands.at(0);
    const auto dry = static_cast<double>(std::ranges::count(land.water.values(), kNoHeight));
    made[preset] = {1 - dry / (512 * 512), std::ranges::max(land.ground.values())};
    EXPECT_EQ((land.keep[Column{0, 0}] == Keep::Base), std::string(preset) != "twins") << preset;
    EXPECT_GT(std::ranges::count(land.keep.values(), Keep::Base), 8000) << preset;
  }
  EXPECT_GT(made["islands"].first, 0.4);
  EXPECT_GT(made["coast"].first, 0.15);
  EXPECT_LT(made["plains"].first, 0.15);
  EXPECT_GT(made["mountains"].second, made["plains"].second + 50);
}

TEST_F(Biomes, SynthTakesAUsersStructureAndNamesAMissingBiome) {
  dir.write("five.json", kFiveBiomes);
  ASSERT_THAT(dir.seam({"synth", "five.json", "-o", "a.survey"}), Succeeds());
  EXPECT_THAT(readSurvey(dir / "a.survey", Workers(1)).lands.at(0).biomeNames,
              testing::Contains("minecraft:swamp"));
  EXPECT_THAT(dir.seam({"synth", "five.json", "-o", "five.json"}), Refuses("inputs"));
  dir.write("odd.json", R"({"DefaultBiome": "moon"})");
  EXPECT_THAT(dir.seam({"synth", "odd.json", "-o", "b.survey"}), Refuses("there is no biome \"moon\""));
  EXPECT_THAT(dir.seam({"synth", "coats", "-o", "b.survey"}), Refuses("did you mean \"coast\""));
}

TEST_F(Biomes, AConfigsMixColoursTheBiomeOverlayAndTravelsWithItsPicture) {
  dir.write("look/c.json", R"({"seamMix": "mix.json"})");
  dir.write("look/mix.json",
            R"({"DefaultBiome": "red", "BiomeAssets": {"red": {"Seam": {"Water": "#ff0000"}}}})");
  const auto draw = [&](const std::string& file, std::vector<std::string> more) {
    more.insert(more.begin(),
                {"preview", sourcePath("testdata/hilltop.survey"), "--bare", "--scale", "1", "-o", file});
    EXPECT_THAT(dir.seam(more), Succeeds());
  };
  draw("plain.png", {});
  draw("red.png", {"-c", "look/c.json"});
  draw("again.png", {"-c", "red.png"});
  draw("plain-off.png", {"--overlay", "none"});
  draw("red-off.png", {"-c", "look/c.json", "--overlay", "none"});
  EXPECT_EQ(dir.seam({"diff", "plain.png", "red.png"}).status, 1);
  EXPECT_EQ(dir.seam({"diff", "again.png", "red.png"}).status, 0);
  EXPECT_EQ(dir.seam({"diff", "plain-off.png", "red-off.png"}).status, 0);
}
}  // namespace
}  // namespace seam::test
