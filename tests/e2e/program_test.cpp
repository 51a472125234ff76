// What holds for the programs as a whole: their help, their errors, and being interrupted.
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
using testing::AllOf;
using testing::HasSubstr;

/// What bash offers after these words.
std::string completed(const Scratch& dir, const std::vector<std::string>& words) {
  dir.write("seam.bash", dir.seam({"generate", "bash"}).out);
  std::vector<std::string> command{"bash", "-c",
                                   R"(source seam.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
    _seam "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}")",
                                   "bash"};
  command.insert(command.end(), words.begin(), words.end());
  return dir.run(command).out;
}

TEST(Program, BashCompletesCommandsOptionsAndTheirValues) {
  const Scratch dir;
  EXPECT_EQ(completed(dir, {"seam", "sur"}), "survey\n");
  EXPECT_EQ(completed(dir, {"seam", "survey", "--keep-"}), "--keep-box --keep-built\n");
  EXPECT_EQ(completed(dir, {"seamPreview", "a.survey", "--style", ""}), "calm gorge slope\n");
  EXPECT_EQ(completed(dir, {"seam", "preview", "--set", "lagoonW"}), "lagoonWidth=\n");
  EXPECT_EQ(completed(dir, {"seam", "diff", "a"}), "\n");
}

TEST(Program, TheManPageHasCommandsOptionsAndKnobs) {
  EXPECT_THAT(
      Scratch().seam({"generate", "man"}).out,
      AllOf(HasSubstr(".SS seam survey"), HasSubstr(R"(\-\-keep\-box X0)"), HasSubstr("lagoonWidth")));
  EXPECT_THAT(Scratch().seam({"generate", "bsh"}), Refuses("did you mean \"bash\""));
}

TEST(Program, AMistypedOptionOrCommandGetsASuggestion) {
  EXPECT_THAT(Scratch().seam({"preview", "a.survey", "--stlye", "calm"}),
              Refuses("did you mean \"--style\""));
  EXPECT_THAT(Scratch().seam({"survy"}), Refuses("did you mean \"survey\""));
}

TEST(Program, AnInterruptLeavesNoPartOfAFile) {
  const Scratch dir;
  // A shell starts a background job with Ctrl-C ignored.
  const Outcome outcome = dir.run({"bash", "-c", R"(
    env --default-signal=INT "$0" synth --size 2048 -o out/land.json &
    until compgen -G 'out/.*.part' || ! kill -0 $!; do :; done
    kill -INT $!; wait $!)",
                                   programPath("seam")});
  EXPECT_THAT(outcome.out, HasSubstr(".part"));
  EXPECT_EQ(outcome.status, 130) << outcome;
  EXPECT_TRUE(std::filesystem::is_empty(dir / "out"));
}

TEST(Program, AFailedWriteKeepsTheOldFile) {
  const Scratch dir;
  dir.write("out/land.json", "old");
  EXPECT_THAT(
      dir.run({"bash", "-c", R"(ulimit -f 16; "$0" synth --size 256 -o out/land.json)", programPath("seam")}),
      Refuses("cannot write it"));
  EXPECT_EQ(dir.read("out/land.json"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir / "out"), {}), 1);
}
}  // namespace
}  // namespace seam::test
