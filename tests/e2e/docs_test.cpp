// Runs the commands that the manual shows, page by page, and follows its links.
#include <regex>
#include <sstream>

#include "libsurvey/files.h"
#include "tests/support/saved_world.h"
#include "tests/support/scratch.h"

namespace seam::test {
namespace {
std::vector<std::string> manualPages() {
  std::vector<std::string> pages{"README.md"};
  for (const auto& file : std::filesystem::directory_iterator(sourcePath("docs"))) {
    if (file.path().extension() == ".md") pages.push_back("docs/" + file.path().filename().string());
  }
  std::ranges::sort(pages);
  return pages;
}

std::string textOfPage(const std::string& page) { return readFile(sourcePath(page), 1 << 20); }

/// What the pages take for granted, made only for those that name it.
void furnish(const Scratch& dir, const std::string& commands) {
  const auto named = [&](const std::string& name) { return commands.contains(" " + name); };
  for (const std::string name : {"world", "old", "new"}) {
    if (!named(name + " ")) continue;
    MadeWorld world({-208, -208, 207, 207});
    if (name != "new") {
      world.fill({{-48, 64, -32}, {31, 75, 47}}, "minecraft:stone");
      world.house({{0, 76, 0}, {8, 80, 8}}, "minecraft:oak_planks");
    }
    saveWorld(world, dir / name);
  }
  for (const char* name : {"base.survey", "land.survey"})
    std::filesystem::copy_file(sourcePath("testdata/coast.survey"), dir / name);
  for (const char* name : {"old.png", "new.png", "other.png"})
    std::filesystem::copy_file(sourcePath("testdata/golden/coast.png"), dir / name);
  std::filesystem::create_directory_symlink(sourcePath("configs"), dir / "configs");
  dir.write("selection.csv", "0;0;0;0\n");
}

class ManualPage : public testing::TestWithParam<std::string> {};

TEST_P(ManualPage, ItsCommandsRunAndItsLinksLeadSomewhere) {
  const Scratch dir;
  const std::string text = textOfPage(GetParam());
  const std::regex link(R"(\]\(([^)#:]+)[)#])");
  for (auto found = std::sregex_iterator(text.begin(), text.end(), link); found != std::sregex_iterator();
       ++found)
    EXPECT_TRUE(std::filesystem::exists(sourcePath(GetParam()).parent_path() / found->str(1)))
        << found->str(1);
  if (GetParam() == "docs/gallery.md") return;  // it is made by running its commands

  // A block whose first line is a comment with a file's name is that file.
  const std::regex fileName(R"((?://|--) (\S+\.\w+))");
  std::string commands;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("```")) continue;
    std::string block;
    while (std::getline(lines, line) && !line.starts_with("```")) {
      block += line + "\n";
      if (line.starts_with("seam")) commands += std::regex_replace(line, std::regex(" --watch"), "") + "\n";
    }
    const std::string first = block.substr(0, block.find('\n'));
    if (std::smatch name; std::regex_match(first, name, fileName)) dir.write(name.str(1), block);
  }
  if (commands.empty()) return;
  furnish(dir, commands);
  // That two pictures differ is an answer, and no failure.
  const std::string start =
      R"(PATH=$0:$PATH; seam() { command seam "$@" || [[ $? == 1 && $1 == diff ]]; }; set -ex; )";
  EXPECT_THAT(dir.run({"bash", "-c", start + commands, programPath("")}), Succeeds());
}

INSTANTIATE_TEST_SUITE_P(Docs, ManualPage, testing::ValuesIn(manualPages()),
                         [](const auto& page) { return std::filesystem::path(page.param).stem().string(); });
}  // namespace
}  // namespace seam::test
