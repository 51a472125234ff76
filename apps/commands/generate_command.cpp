#include <memory>

#include "apps/commands/commands.h"
#include "apps/jobs/arguments.h"
#include "apps/jobs/command_line.h"
#include "apps/jobs/console.h"

namespace seam {
namespace {
constexpr std::array<std::string_view, 4> kGenerated{"man", "bash", "zsh", "fish"};

Exit generate(const std::string& kind) {
  const std::vector<Command> commands = allCommands();
  CommonOptions unused;
  const std::vector<Option> common = commonOptionRows(unused);
  const CommandLine line{commands, common};
  const std::array<std::string, kGenerated.size()> texts{manPage(line, SEAM_VERSION), bashCompletions(line),
                                                         zshCompletions(line), fishCompletions(line)};
  const std::string& text = texts.at(choose(kind, kGenerated, "seam generate", "kind"));
  printResult(std::string_view(text).substr(0, text.size() - 1));
  return Exit::Done;
}
}  // namespace

Command generateCommand() {
  const auto kind = std::make_shared<std::string>();
  return {"generate",
          "Print the man page, or completions for a shell",
          "Examples:\n  source <(seam generate bash)\n  seam generate man | man -l -",
          {{"KIND", kind.get(), "WORD", "man, bash, zsh or fish", true, wordsOf(kGenerated)}},
          [kind](const Workers&) { return generate(*kind); }};
}
}  // namespace seam
