// The programs' commands and options, in the shape that a man page or a shell's completions need.
#pragma once
#include <span>
#include <string>
#include <vector>

#include "apps/cli.h"

namespace seam {
struct CommandLine {
  std::span<const Command> commands;
  std::span<const Option> common;  // what every command takes

  /// The command's named options, then the common ones.
  [[nodiscard]] std::vector<Option> namedOptions(const Command& command) const {
    std::vector<Option> named = command.options;
    std::erase_if(named, [](const Option& option) { return option.positional(); });
    named.append_range(common);
    return named;
  }
};

/// Each of these is for both seam and seamPreview.
[[nodiscard]] std::string manPage(const CommandLine& line, std::string_view version);
[[nodiscard]] std::string bashCompletions(const CommandLine& line);
[[nodiscard]] std::string zshCompletions(const CommandLine& line);
[[nodiscard]] std::string fishCompletions(const CommandLine& line);
}  // namespace seam
