// Plans of real land, judged by a program that shares no code with the planner.
#include <fstream>
#include <sstream>

#include "tests/support/scratch.h"

namespace seam::test {
namespace {
void expectEveryStylePasses(const Scratch& dir, const std::string& survey) {
  for (const std::string style : {"calm", "gorge", "slope"}) {
    ASSERT_THAT(dir.seam({"preview", survey, "--style", style, "--bare", "--scale", "1", "--export", style}),
                Succeeds());
    std::vector<std::string> arguments{style};
    if (style != "calm") arguments.emplace_back("--rules-only");
    EXPECT_THAT(dir.judge("check_plan.py", arguments), Succeeds()) << style;
  }
}

TEST(RealPlans, EveryWorldPassesInEveryStyle) {
  SKIP_WITHOUT_SHARED("worlds/SOURCES.tsv");
  constexpr std::size_t kBaseBoxField = 8;
  std::ifstream table(sharedPath("worlds/SOURCES.tsv"));
  std::string line;
  std::getline(table, line);
  int worlds = 0;
  for (; std::getline(table, line); ++worlds) {
    std::vector<std::string> fields;
    std::istringstream row(line);
    for (std::string field; std::getline(row, field, '\t');) fields.push_back(field);
    SCOPED_TRACE(fields.at(0));
    const Scratch dir;
    ASSERT_THAT(dir.seam({"survey", sharedPath("worlds") / fields.at(0), "--keep-box",
                          fields.at(kBaseBoxField), "-o", "world.survey"}),
                Succeeds());
    expectEveryStylePasses(dir, "world.survey");
  }
  EXPECT_GT(worlds, 0);
}

TEST(RealPlans, WallsBetweenTwoWorldsPassInEveryStyle) {
  SKIP_WITHOUT_SHARED("checks/splice.py");
  // A mountain in the sea, lowland sunk into mountains, and a hill among rivers.
  for (const auto& [base, land] : {std::pair{"mountains-1.19", "coast-1.21"},
                                   {"taiga-1.17", "mountains-1.19"},
                                   {"forest-26.1", "snow-1.18"}}) {
    SCOPED_TRACE(std::string(base) + " in " + land);
    const Scratch dir;
    ASSERT_THAT(
        dir.judge("splice.py", {sharedPath("worlds") / base, sharedPath("worlds") / land, "wall.json"}),
        Succeeds());
    expectEveryStylePasses(dir, "wall.json");
  }
}

TEST(Synth, TheSameSeedGivesTheSameSurveyOnAnyThreadCount) {
  const Scratch dir;
  ASSERT_THAT(dir.seam({"synth", "--seed", "7", "--size", "128", "--threads", "1", "-o", "a.survey"}),
              Succeeds());
  ASSERT_THAT(dir.seam({"synth", "--seed", "7", "--size", "128", "--threads", "4", "-o", "b.survey"}),
              Succeeds());
  ASSERT_THAT(dir.seam({"synth", "--seed", "8", "--size", "128", "-o", "c.survey"}), Succeeds());
  EXPECT_TRUE(dir.read("a.survey") == dir.read("b.survey"));
  EXPECT_FALSE(dir.read("a.survey") == dir.read("c.survey"));
}

TEST(Synth, RefusesBadOptionsAndWritesNothing) {
  const Scratch dir;
  EXPECT_THAT(dir.seam({"synth", "--size", "9999999", "-o", "a.survey"}), Refuses("--size"));
  EXPECT_THAT(dir.seam({"synth", "--base", "sqare", "-o", "a.survey"}), Refuses("did you mean \"square\""));
  EXPECT_FALSE(dir.has("a.survey"));
}
}  // namespace
}  // namespace seam::test
