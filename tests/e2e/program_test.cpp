// What holds for the programs as a whole: their help, their errors, and being interrupted.
#include "libworld/anvil/compressor.h"
#include "preview/png.h"
#include "tests/support/saved_world.h"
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
  command.append_range(words);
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

TEST(Program, LoadsNoLibraryFromTheWorkingFolder) {
  const Scratch dir;
  for (const char* library : {"libc.so.6", "libm.so.6", "libspng.so.0"}) dir.write(library, "not a library");
  EXPECT_THAT(dir.seam({"--version"}), Succeeds());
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

TEST(Program, RefusesWhatIsPastALimitWithin1GiB) {
  const Scratch dir;
  const auto capped = [&](const std::string& arguments) {
    return dir.run({"bash", "-c", "ulimit -v 1048576; \"$0\" " + arguments, programPath("seam")});
  };
  std::filesystem::copy_file(sourcePath("testdata/coast.survey"), dir / "land.survey");
  saveWorld(MadeWorld({0, 0, 15, 15}), dir / "world");
  dir.write("deep.json", R"({"seed": )" + std::string(1'000'000, '['));
  EXPECT_THAT(capped("config -c deep.json"), Refuses("nests more than 64"));
  EXPECT_THAT(capped("preview deep.json"), Refuses("deep.json"));
  EXPECT_THAT(capped("preview land.survey --scale 64"), Refuses("pixels"));
  EXPECT_THAT(capped("sweep land.survey --vary seed=1..256 --scale 4"), Refuses("pixels"));
  EXPECT_THAT(capped("synth --size 1000000 -o vast.survey"), Refuses("--size"));
  EXPECT_THAT(capped("biomes coast --area 0,0,999999,999999"), Refuses("--area"));
  EXPECT_THAT(capped("preview world --view iso --crop 0,0,999999,999999"), Refuses("--crop"));

  std::string nodes = R"({"Type": "XValue"})";
  for (int i = 0; i < 100'000; ++i) nodes += R"(, {"Type": "XValue"})";
  dir.write("graph.json", R"({"Type": "NoiseRange", "Density": {"Type": "Sum", "Inputs": [)" + nodes + "]}}");
  EXPECT_THAT(capped("biomes graph.json --area 0,0,9,9"), Refuses("graph.json"));
  saveRecord(dir / "world", {RecordKind::Region, {0, 0}}, Compressor()(std::string(kMostNbtBytes + 1, 0)));
  EXPECT_THAT(capped("survey world --keep-box 0,0,15,15 -o a.survey"), Refuses("holds over 256 MiB"));

  std::string header;
  for (const std::uint32_t side : {100'000, 100'000}) appendBigEndian(header, side);
  const std::vector<PngChunk> vast{{"IHDR", header + std::string("\x08\x02\0\0\0", 5)}};
  constexpr std::size_t kHeaderChunk = 25;
  dir.write("vast.png",
            encodePng(Image(1, 1, {}), Workers(1), vast).erase(kPngSignature.size(), kHeaderChunk));
  dir.write("small.png", encodePng(Image(1, 1, {}), Workers(1)));
  EXPECT_THAT(capped("diff vast.png small.png"), Refuses("vast.png"));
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
