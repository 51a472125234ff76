#include <nlohmann/json.hpp>

#include "libplanner/config/knob_values.h"
#include "libsurvey/files.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;
constexpr const char* kWritten = "config/tinfoil-fold.json";

json configOf(const Scratch& dir, std::vector<std::string> arguments = {}) {
  arguments.insert(arguments.begin(), "config");
  const Outcome outcome = dir.seam(arguments);
  EXPECT_THAT(outcome, Succeeds());
  return json::parse(outcome.out);
}

void edit(const Scratch& dir, const std::string& file, const json& changes) {
  json config = json::parse(dir.read(file));
  config.update(changes);
  dir.write(file, config.dump());
}

TEST(Config, WritesTheDefaultsOnFirstUseBesideTheirSchema) {
  const Scratch dir;
  const json printed = configOf(dir);
  const json written = json::parse(dir.read(kWritten));
  const json expected = json::parse(R"({"style": "calm", "seed": 1, "bandWidth": 160, "lagoonWidth": 44,
      "fissureDepth": 6, "fallsPer100Blocks": 0.4, "seamBelt": 16, "ruinSpacing": 48, "overgrowth": 1.0,
      "seamBiome": true})");
  for (const auto& [key, value] : expected.items()) {
    EXPECT_EQ(printed.at(key), value) << key;
    EXPECT_EQ(written.at(key), value) << key;
  }
  const json schema = json::parse(dir.read("config/" + written.at("$schema").get<std::string>()));
  EXPECT_EQ(schema, configOf(dir, {"--schema"}));
  for (const auto& [key, value] : written.items()) EXPECT_TRUE(schema.at("properties").contains(key)) << key;
}

TEST(Config, WorksWhereItCannotWriteAndWritesNothingWithItsOwnFile) {
  const Scratch dir;
  dir.write("a.json", "{}");
  const json defaults = configOf(dir, {"-c", "a.json"});
  EXPECT_FALSE(dir.has("config"));
  dir.write("config", "a file in the folder's way");
  EXPECT_EQ(configOf(dir), defaults);
}

TEST(Config, ChangingTheStyleAloneSwitchesTheLookAndKeepsTheUsersChanges) {
  const Scratch dir;
  dir.write("none.json", "{}");
  const json gorge = configOf(dir, {"-c", "none.json", "--style", "gorge", "--set", "seamBelt=21"});
  ASSERT_NE(gorge.at("fissureDepth"), configOf(dir).at("fissureDepth"));

  edit(dir, kWritten, {{"seamBelt", 21}});
  EXPECT_EQ(configOf(dir, {"--style", "gorge"}), gorge);
  edit(dir, kWritten, {{"style", "gorge"}});
  EXPECT_EQ(configOf(dir), gorge);
  edit(dir, kWritten, {{"$untouched", "warp=12"}});
  EXPECT_EQ(configOf(dir).at("fissureDepth"), 6);
}

TEST(Config, TheModsOwnTomlDoesNotPinTheStyle) {
  const Scratch dir;
  dir.write("config/tinfoil-common.toml",
            "[folds]\nbandWidth=160\nlagoonWidth=44\nfissureDepth=9\nfallsPer100Blocks=0.4\nseamBelt=16\n"
            "ruinSpacing=48\novergrowth=1.0\nseamBiome=true\n");
  const json slope = configOf(dir, {"--style", "slope"});
  EXPECT_EQ(slope.at("lagoonWidth"), 0);
  EXPECT_EQ(slope.at("fissureDepth"), 9);
  dir.write("config/tinfoil-common.toml", "[folds]\nlagoonWidth=44\n");
  EXPECT_EQ(configOf(dir, {"--style", "slope"}).at("lagoonWidth"), 44);
}

TEST(Config, UntouchedDefaultsOfAnEarlierReleaseMoveToTodays) {
  const Scratch dir;
  dir.write("old.json",
            R"({"lagoonWidth": 20, "seamBelt": 9, "$untouched": "lagoonWidth=20 seamBelt=4 gone=1"})");
  const json config = configOf(dir, {"-c", "old.json"});
  EXPECT_EQ(config.at("lagoonWidth"), 44);
  EXPECT_EQ(config.at("seamBelt"), 9);
}

TEST(Config, ItsOutputFedBackGivesTheSameConfig) {
  const Scratch dir;
  dir.write("pieces/a.json", R"({"ruinPieces": {"tower": "tower.nbt"}, "warp": 0.30000000000000004})");
  for (const std::string_view style : kStyleNames) {
    const json first =
        configOf(dir, {"-c", "pieces/a.json", "--style", std::string(style), "--set", "lagoonWidth=44",
                       "--seed", "-9223372036854775807", "--set", "ruinPieces.arch="});
    dir.write("elsewhere/b.json", first.dump());
    EXPECT_EQ(configOf(dir, {"-c", "elsewhere/b.json"}), first);
    EXPECT_EQ(first.at("ruinPieces"),
              (json{{"arch", ""}, {"tower", std::filesystem::canonical(dir / "pieces") / "tower.nbt"}}));
  }
}

TEST(Config, LaterWinsAndOnlyALostChangeGetsAWarning) {
  const Scratch dir;
  (void)configOf(dir);
  edit(dir, kWritten, {{"lagoonWidth", 60}, {"seamBelt", 20}, {"seed", 5}});
  dir.write("config/tinfoil-common.toml",
            "[mobs]\nspawn = [1]\n[folds]\nlagoonWidth = 50\nruinSpacing = 30\nseamBelt = 20\n");

  const Outcome outcome = dir.seam({"config", "--explain", "--seed", "7", "--set", "ruinSpacing=31"});

  EXPECT_EQ(outcome.err,
            "seam: warning: lagoonWidth is 60 in config/tinfoil-fold.json, but config/tinfoil-common.toml "
            "overrides it with 50\n");
  for (const char* line : {"lagoonWidth +50 +config/tinfoil-common.toml", "seed +7 +--seed",
                           "ruinSpacing +31 +--set", "bandWidth +160 +default of calm"}) {
    EXPECT_THAT(outcome.out, ContainsRegex(line));
  }
}

TEST(Config, ReadsFilesAsPeopleSaveThem) {
  const Scratch dir;
  dir.write(
      "a.json",
      "\xEF\xBB\xBF// wide\r\n{\"style\": \"Gorge\", /* ! */ \"lagoonWidth\": 60.0, \"_note\": [1]}\r\n");
  dir.write("b.TOML", "\xEF\xBB\xBF# wide\r\n[folds]\r\n\tstyle = 'gorge'\r\n\tlagoonWidth = 60\r\n");
  dir.write("c.toml", "style = 'gorge'\nlagoonWidth = 60\n[other]\nx = 1\n");
  const json expected = configOf(dir, {"--set", "style = GORGE", "--set", "lagoonWidth=+60"});
  for (const char* file : {"a.json", "b.TOML", "c.toml"})
    EXPECT_EQ(configOf(dir, {"-c", file}), expected) << file;
}

TEST(Config, RefusesBadInputByName) {
  const Scratch dir;
  const std::vector<std::array<std::string, 3>> cases{
      {"a.json", R"({"lagonWidth": 3})", R"(did you mean "lagoonWidth"?)"},
      {"a.json", R"({"style": "gorg"})", R"(did you mean "gorge"?)"},
      {"a.json", R"({"seamBelt": 2.5})", "give a whole number"},
      {"a.json", R"({"seamBelt": "2"})", "without quotes"},
      {"a.json", R"({"seamBiome": 1})", "true or false"},
      {"a.json", R"({"seed": 9223372036854775808})", "2^63"},
      {"a.json", R"({"seamBelt": 2, "seamBelt": 3})", "comes twice"},
      {"a.json", "{\n\"seamBelt\": 2,\n}", "a.json: line 3"},
      {"a.json", R"({"blockClasses": {"mod:moss": "plnat"}})", R"(did you mean "plant"?)"},
      {"a.json", "[]", "must be a JSON object"},
      {"a.json", std::string(100'000, '['), "nests more than"},
      {"a.toml", "[folds]\n\nlagoon_width = 3", "line 3: there is no knob"},
      {"a.toml", "[folds]\nwarp = nan", "warp cannot be"},
      {"a.toml", "[folds]\nwarp = [1]", "no knob takes a list"},
      {"a.toml", "[folds\n", "not valid TOML"},
      {"a.png", "GIF89a", "not a PNG file"},
  };
  for (const auto& [file, text, message] : cases) {
    dir.write(file, text);
    EXPECT_THAT(dir.seam({"config", "-c", file}), Refuses(message));
  }
  EXPECT_THAT(dir.seam({"config", "-c", "absent.json"}), Refuses("absent.json"));
  EXPECT_THAT(dir.seam({"config", "--set", "warp"}), Refuses("KEY=VALUE"));
  EXPECT_THAT(dir.seam({"config", "--seed", "1e30"}), Refuses("--seed"));
}

TEST(Config, EveryKnobTakesItsRangeAndNothingPastIt) {
  for (const Knob& knob : knobs()) {
    if (!holds<int>(knob) && !holds<double>(knob)) continue;
    Config config;
    for (const double value : {knob.min, knob.max, knob.initial[0], knob.initial[1], knob.initial[2]}) {
      setKnob(config, knob, value, {});
      EXPECT_EQ(json::parse(knobJson(config, knob)), value) << knob.key;
    }
    EXPECT_THROW(setKnob(config, knob, knob.min - 1, {}), InputError) << knob.key;
    EXPECT_THROW(setKnob(config, knob, knob.max + 1, {}), InputError) << knob.key;
  }
}

TEST(Config, TheGeneratedFilesAreCurrent) {
  const Scratch dir;
  const auto source = [](const char* name) { return readFile(sourcePath(name), 1 << 20); };
  SCOPED_TRACE("run ./dev knobs");
  (void)configOf(dir);
  EXPECT_EQ(source("configs/tinfoil-fold.json"), dir.read(kWritten));
  EXPECT_EQ(source("configs/tinfoil-fold.schema.json"), dir.read("config/tinfoil-fold.schema.json"));
  EXPECT_THAT(source("docs/config.md"), HasSubstr(dir.seam({"config", "--knobs"}).out));
}
}  // namespace
}  // namespace seam::test
