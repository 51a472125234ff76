#include <xxhash.h>

#include <cstring>
#include <random>
#include <sstream>

#include "libsurvey/error.h"
#include "libsurvey/files.h"
#include "libsurvey/forms/compact_form.h"
#include "libsurvey/forms/json_form.h"
#include "libsurvey/survey_file.h"
#include "tests/support/made_world.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

Survey load(const fs::path& path) { return readSurvey(path, Workers(1)); }

/// A world with something of every kind, which the saved surveys in tests/saved were made from.
MadeWorld sampleWorld() {
  MadeWorld world({-16, -16, 31, 31});
  world.fill({{-16, 58, -16}, {-8, 63, 20}}, "water");
  world.house({{20, 64, 2}, {26, 68, 8}}, "bricks");
  world.set({20, 64, 24}, "oak_sign");
  world.set({4, 70, -6}, "oak_leaves");
  world.chunks[{0, 0}].inhabitedTicks = 1234;
  return world;
}

class SurveyCommand : public testing::Test {
 protected:
  SurveyCommand() { sampleWorld().save(dir / "world"); }

  [[nodiscard]] Outcome survey(std::vector<std::string> more, const std::string& world = "world") const {
    more.insert(more.begin(), {"survey", world, "--set", "bandWidth=32"});
    return dir.seam(more);
  }
  [[nodiscard]] Outcome convert(const std::string& json) const {
    dir.write("in.json", json);
    return dir.seam({"survey", "in.json", "-o", "out.survey"});
  }

  Scratch dir;
};

TEST_F(SurveyCommand, ListsWhatWillBeClearedAndCanPlanAtOnce) {
  const Outcome outcome =
      survey({"--keep-box", "15,15,0,0", "-o", "a.survey", "--export", "plan", "--report", "r.json"});
  ASSERT_THAT(outcome, Succeeds());
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("1 build by players"), HasSubstr("oak_sign at 20,64,24 (1 block)")));
  EXPECT_TRUE(dir.has("plan/ground.npy") && dir.has("r.json"));
}

TEST_F(SurveyCommand, FindsTheRegionsInEveryFolderLayout) {
  for (const char* folder : {"new/dimensions/minecraft/overworld", "new/dimensions/sky/isles", "world/DIM1",
                             "bukkit_the_end/DIM1"}) {
    sampleWorld().save(dir / folder);
  }
  fs::create_directory(dir / "bukkit");
  for (const auto& [world, dimension] : {std::pair{"new", "overworld"},
                                         {"new", "sky:isles"},
                                         {"world", "the_end"},
                                         {"bukkit/", "minecraft:the_end"},
                                         {"world/region", "overworld"}}) {
    EXPECT_THAT(survey({"--keep-box", "0,0,15,15", "--dimension", dimension, "-o", "a.survey"}, world),
                Succeeds())
        << world;
  }
  EXPECT_THAT(survey({"--keep-built", "--dimension", "the_nether", "-o", "b.survey"}), Refuses("roof"));
  EXPECT_THAT(survey({"--keep-built", "-o", "b.survey"}, "bukkit"), Refuses("no region files"));
}

TEST_F(SurveyCommand, RefusesWithoutABaseAndNeverWritesOverItsInputs) {
  dir.write("keep.csv", "0;0;0;0\n");
  EXPECT_THAT(survey({"-o", "a.survey"}), Refuses("--keep-box"));
  EXPECT_THAT(survey({"--keep-box", "900,900,915,915", "-o", "a.survey"}),
              Refuses("lie within -16,-16,31,31"));
  EXPECT_THAT(survey({"--keep-box", "-9000000,0,9000000,9000000", "-o", "a.survey"}), Refuses("too large"));
  EXPECT_THAT(survey({"--keep", "keep.csv", "-o", "world/region/r.0.0.mca"}), Refuses("never writes"));
  EXPECT_THAT(survey({"--keep", "keep.csv", "-o", "keep.csv"}), Refuses("keep.csv"));
  EXPECT_FALSE(dir.has("a.survey"));
}

TEST_F(SurveyCommand, ReadsASelectionHoweverItWasSaved) {
  ASSERT_THAT(survey({"--keep-box", "-16,0,15,15", "-o", "box.survey"}), Succeeds());
  for (const char* text :
       {"0;0;0;0\n-1;0;-1;0\n", "\xEF\xBB\xBFMy base\r\n\r\n\"0\",\"0\",0,0\r\n;;;\r\n-1\t0\t-1\t0",
        "Chunk X,Chunk Z\n0,0\n-1,0\n", "# chunk_z;chunk_x;regionZ;regionX\n0;0;0;0\n0;-1;0;-1\n",
        "Inverted\n0;-1\n-1;-1\n0;0;1;0\n0;0;1;1\n0;0;0;1\n-1;0;-1;1\n"}) {
    dir.write("keep.csv", text);
    ASSERT_THAT(survey({"--keep", "keep.csv", "-o", "csv.survey"}), Succeeds()) << text;
    EXPECT_TRUE(dir.read("csv.survey") == dir.read("box.survey")) << text;
  }
  for (const std::string first : {"n/a", "#REF!", "home 0"}) {  // a spoilt first row is no title
    dir.write("keep.csv", first + ";0;1;1\n0;0;0;0\n");
    EXPECT_THAT(survey({"--keep", "keep.csv", "-o", "csv.survey"}), Refuses("line 1: value 1 is not"));
  }
  dir.write("keep.csv", "0;0;0;0\r\n0;0;40;0\r\n");
  EXPECT_THAT(survey({"--keep", "keep.csv", "-o", "csv.survey"}),
              Refuses("keep.csv: line 2: chunk 40,0 is not in"));
}

TEST_F(SurveyCommand, NamesADamagedChunkAndSurveysTheRest) {
  const std::string region = dir.read("world/region/r.-1.-1.mca");
  dir.write("world/region/r.-1.-1.mca", region.substr(0, 8200));
  dir.write("world/region/r.0.-1.mca", "");
  const Outcome outcome = survey({"--keep-box", "0,0,15,15", "-o", "a.json"});
  ASSERT_THAT(outcome, Succeeds());
  EXPECT_THAT(outcome.err, HasSubstr("r.-1.-1.mca: chunk -1,-1 is damaged"));
  EXPECT_THAT(outcome.out, HasSubstr("1 damaged chunk,"));
  EXPECT_TRUE((load(dir / "a.json").lands[0].marks[Column{-1, -1}].has(Mark::Damaged)));
}

TEST_F(SurveyCommand, WritesOneJsonFileAGrid) {
  MadeWorld({2000, 0, 2015, 15}).save(dir / "world");
  ASSERT_THAT(survey({"--keep-box", "0,0,15,15", "--keep-box", "2000,0,2015,15", "-o", "two.survey"}),
              Succeeds());
  ASSERT_THAT(dir.seam({"survey", "two.survey", "-o", "two.json"}), Succeeds());
  const Survey both = load(dir / "two.survey");
  EXPECT_TRUE(load(dir / "two-1.json").lands[0] == both.lands.at(0));
  EXPECT_TRUE(load(dir / "two-2.json").lands[0] == both.lands.at(1));
}

TEST_F(SurveyCommand, ASparseGridConvertsWithoutLoss) {
  ASSERT_THAT(survey({"--keep-box", "0,0,15,200", "--keep-box", "0,200,300,215", "--wear", "--area",
                      "-9,0,400,300", "-o", "a.survey"}),
              Succeeds());
  ASSERT_THAT(dir.seam({"survey", "a.survey", "-o", "a.json"}), Succeeds());
  ASSERT_THAT(dir.seam({"survey", "a.json", "-o", "b.survey"}), Succeeds());
  EXPECT_THAT(dir.read("a.json"), HasSubstr("\"tiles\""));
  EXPECT_TRUE(dir.read("a.survey") == dir.read("b.survey"));
  Survey changed = load(dir / "a.json");
  EXPECT_EQ(hashSurvey(changed, Workers(2)), hashSurvey(load(dir / "a.survey"), Workers(1)));
  ++changed.lands[0].canopy[Column{3, 3}];
  EXPECT_NE(hashSurvey(changed, Workers(2)), hashSurvey(load(dir / "a.survey"), Workers(1)));
}

TEST_F(SurveyCommand, TakesAnotherToolsJson) {
  ASSERT_THAT(convert("\xEF\xBB\xBF{\"keep\": [[1, 0, 2]], // by hand\r\n \"note\": {\"ground\": [1]}, "
                      "\"Water\": [[70, 62, 62]], \"ORIGIN\": [0, 64],"
                      "\"ground\": [[70.0, -5, null]], \"version\": 1, \"format\": \"seam-survey\"}"),
              Succeeds());
  const Land land = load(dir / "out.survey").lands[0];
  EXPECT_EQ(land.bounds, Box(0, 64, 2, 64));
  EXPECT_THAT(land.ground.tile(0).first(3), testing::ElementsAre(70, -5, kNoHeight));
  EXPECT_THAT(land.water.tile(0).first(3), testing::ElementsAre(kNoHeight, 62, kNoHeight));
  EXPECT_THAT(land.keep.tile(0).first(3), testing::ElementsAre(Keep::Base, Keep::Free, Keep::NotGenerated));
}

TEST_F(SurveyCommand, SaysWhereAJsonSurveyIsWrong) {
  const auto with = [&](const std::string& rest) {
    return convert(R"({"format": "seam-survey", "version": 1, )" + rest + "}");
  };
  EXPECT_THAT(with(R"("ground": [[1, 2], [3]], "keep": [[1]])"),
              Refuses("in.json: at /ground/1: this row has 1"));
  EXPECT_THAT(with(R"("ground": [[1, 2]], "keep": [[1]])"), Refuses("at /keep: it has 1 rows of 1"));
  EXPECT_THAT(with(R"("ground": [[1, 9000]], "keep": [[1, 0]])"), Refuses("at /ground/0/1: 9000"));
  EXPECT_THAT(with(R"("ground": [[1.5]], "keep": [[1]])"), Refuses("not a whole number"));
  EXPECT_THAT(with(R"("ground": [[1]], "keep": [[7]])"), Refuses("at /keep/0/0"));
  EXPECT_THAT(with(R"("ground": [[1]], "keep": [[1]], "top": [[4]])"), Refuses("\"top\""));
  EXPECT_THAT(with(R"("ground": [[1]])"), Refuses("required"));
  EXPECT_THAT(with(R"("ground": [[1]], "keep": [[1]], "watr": [[4]])"), Refuses("did you mean \"water\""));
  EXPECT_THAT(with(R"("ground": [[1]], "keep": [[1]], "sea_surface": 4)"),
              Refuses("did you mean \"seaSurface\""));
  EXPECT_THAT(convert(R"({"format": "seam-survey", "version": 2})"), Refuses("version 2"));
  EXPECT_FALSE(dir.has("out.survey"));
}

TEST(SavedSurveys, Version1StillOpensInBothForms) {
  const Survey survey = load(sourcePath("tests/saved/version-1.survey"));
  const Land& land = survey.lands.at(0);
  EXPECT_TRUE(survey == load(sourcePath("tests/saved/version-1.json")));
  EXPECT_EQ((land.water[Column{-10, 0}]), 63);
  EXPECT_EQ((land.blockNames[land.top[Column{22, 4}]]), "minecraft:bricks");
  EXPECT_EQ((land.keep[Column{22, 4}]), Keep::Protected);
  EXPECT_EQ((land.canopy[Column{4, -6}]), 7);
  EXPECT_EQ(land.features.size(), 2);
}

TEST(SavedSurveys, CorruptionIsRefusedAndNeverCrashes) {
  const Workers workers(1);
  const std::string compact = readFile(sourcePath("tests/saved/version-1.survey"), SIZE_MAX);
  const std::string json = readFile(sourcePath("tests/saved/version-1.json"), SIZE_MAX);
  std::mt19937 random(11);
  int refused = 0;
  const auto attempt = [&](auto read, const std::string& bytes) {
    try {
      (void)read(bytes, workers);
    } catch (const InputError&) {
      ++refused;
    }
  };
  constexpr int kRounds = 400;
  for (int round = 0; round < kRounds; ++round) {
    std::string bytes = compact;
    bytes[random() % bytes.size()] ^= static_cast<char>(1 << random() % 8);
    EXPECT_THROW((void)decodeCompactForm(bytes, workers), InputError);
    const XXH64_hash_t mended = XXH3_64bits(bytes.data(), bytes.size() - sizeof mended);
    std::memcpy(&bytes[bytes.size() - sizeof mended], &mended, sizeof mended);
    attempt(decodeCompactForm, bytes);
    bytes = json;
    bytes[random() % (round % 2 == 0 ? 700 : bytes.size())] = "\"[]{},-9e/\\"[random() % 11];
    attempt(parseJsonForm, bytes);
    EXPECT_THROW((void)parseJsonForm(json.substr(0, random() % (json.size() - 2)), workers), InputError);
  }
  EXPECT_GT(refused, kRounds / 2);
}

/// Each row of a SOURCES.tsv, by column name.
std::vector<std::map<std::string, std::string>> sources(const std::string& folder) {
  std::istringstream lines(readFile(sharedPath(folder) / "SOURCES.tsv", SIZE_MAX));
  std::vector<std::string> header;
  std::vector<std::map<std::string, std::string>> rows;
  for (std::string line; std::getline(lines, line);) {
    std::vector<std::string> cells;
    std::istringstream stream(line);
    for (std::string cell; std::getline(stream, cell, '\t');) cells.push_back(cell);
    if (header.empty()) {
      header = cells;
      continue;
    }
    auto& row = rows.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) row[header.at(i)] = cells[i];
  }
  return rows;
}

void expectAgreement(const std::string& world, const std::string& box) {
  SCOPED_TRACE(world);
  const Scratch dir;
  const Outcome outcome =
      dir.seam({"survey", world, "--keep-box", box, "--set", "bandWidth=64", "-o", "a.json"});
  ASSERT_THAT(outcome, Succeeds());
  EXPECT_EQ(outcome.err, "");
  const Outcome judged = dir.run({"/usr/bin/python3", sourcePath("tests/judges/compare_survey.py"),
                                  sharedPath("checks"), world, "a.json"});
  ASSERT_THAT(judged, Succeeds());
  int columns = 0;
  int different = 0;
  std::istringstream(judged.out) >> columns >> different;
  EXPECT_GT(columns, 0);
  EXPECT_LE(different, columns / 200);
}

TEST(RealWorlds, GroundAndWaterAgreeWithAnOutsideReader) {
  SKIP_WITHOUT_SHARED("worlds");
  for (const auto& row : sources("worlds"))
    expectAgreement(sharedPath("worlds") / row.at("name"), row.at("base_box"));
}

TEST(RealWorlds, EveryFormatAgreesWithAnOutsideReader) {
  SKIP_WITHOUT_SHARED("formats");
  for (const auto& row : sources("formats")) {
    const std::string world = sharedPath("formats") / row.at("name");
    if (row.at("full_box") != "-") {
      expectAgreement(world, row.at("full_box"));
    } else {  // no chunk is finished, and none may be taken for damaged
      EXPECT_THAT(Scratch().seam({"survey", world, "--keep-built", "-o", "a.json"}), Refuses("no builds"))
          << world;
    }
  }
}

TEST(RealWorlds, KeepBuiltFindsTheBaseTheSameOnAnyThreadCountAndNoneInTheWild) {
  SKIP_WITHOUT_SHARED("worlds");
  const Scratch dir;
  const auto keepBuilt = [&](const std::string& name, const std::string& threads) {
    return dir.seam({"survey", sharedPath("worlds") / name, "--keep-built", "--threads", threads, "-o",
                     threads + ".survey"});
  };
  ASSERT_THAT(keepBuilt("base-1.9", "1"), Succeeds());
  ASSERT_THAT(keepBuilt("base-1.9", "5"), Succeeds());
  EXPECT_TRUE(dir.read("1.survey") == dir.read("5.survey"));
  EXPECT_EQ((load(dir / "1.survey").lands.at(0).keep[Column{112, -224}]), Keep::Base);
  for (const char* name : {"coast-1.21", "forest-26.1", "mountains-1.19", "rivers-1.18", "village-1.19"}) {
    EXPECT_THAT(keepBuilt(name, "2"), Refuses("no builds")) << name;
  }
}
}  // namespace
}  // namespace seam::test
