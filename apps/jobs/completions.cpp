#include <fmt/format.h>

#include <algorithm>

#include "apps/jobs/command_line.h"

namespace seam {
namespace {
constexpr std::string_view kCommandOfSeamPreview = "preview";

std::string withBackslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : text) {
    if (special.contains(letter)) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string doubleQuoted(std::string_view text) { return '"' + withBackslashes(text, "\\\"$`") + '"'; }
std::string fishQuoted(std::string_view text) { return "'" + withBackslashes(text, "\\'") + "'"; }
std::string choicesOf(const Option& option) { return fmt::format("{}", fmt::join(option.choices, " ")); }

/// What a positional argument may be, if not a file.
std::string positionalChoices(const Command& command) {
  const auto first = std::ranges::find_if(command.options, &Option::positional);
  return first == command.options.end() ? "" : choicesOf(*first);
}
}  // namespace

std::string bashCompletions(const CommandLine& line) {
  std::string names;
  std::string cases;
  for (const Command& command : line.commands) {
    names += command.name + " ";
    std::string options;
    for (const Option& option : line.namedOptions(command)) {
      for (const std::string& spelling : option.spellings()) {
        options += spelling + " ";
        if (!option.choices.empty())
          cases += fmt::format("    {}:{}:*) words='{}' ;;\n", command.name, spelling, choicesOf(option));
      }
    }
    cases += fmt::format("    {0}:*:-*) words='{1}' ;;\n    {0}:*) words='{2}' ;;\n", command.name, options,
                         positionalChoices(command));
  }
  return fmt::format(R"(_seam() {{
  local command=${{COMP_WORDS[1]}} words='{}'
  if [[ $1 == *seamPreview ]]; then command={}; elif ((COMP_CWORD == 1)); then command=; fi
  case $command:$3:$2 in
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
  [[ ${{COMPREPLY[0]}} != *= ]] || compopt -o nospace
}}
complete -o default -F _seam seam seamPreview
)",
                     names, kCommandOfSeamPreview, cases);
}

std::string zshCompletions(const CommandLine& line) {
  std::string names;
  std::string cases;
  for (const Command& command : line.commands) {
    names += fmt::format("  {}\n", doubleQuoted(command.name + ":" + command.summary));
    cases += fmt::format("  {}) _arguments", command.name);
    for (const Option& option : line.namedOptions(command)) {
      const std::string action = option.choices.empty() ? "_files" : "(" + choicesOf(option) + ")";
      const std::string value =
          option.isFlag() ? "" : ":" + withBackslashes(option.value, ":") + ":" + action;
      for (const std::string& spelling : option.spellings()) {
        cases += " \\\n    " + doubleQuoted(fmt::format("{}{}[{}]{}", option.repeats() ? "*" : "", spelling,
                                                        withBackslashes(option.help, "\\[]"), value));
      }
    }
    const std::string choices = positionalChoices(command);
    cases += fmt::format(" \\\n    '*: :{}' ;;\n", choices.empty() ? "_files" : "(" + choices + ")");
  }
  return fmt::format(R"(#compdef seam seamPreview
local command={}
local -a commands_of_seam=(
{})
if [[ $service == seam ]]; then
  ((CURRENT > 2)) || {{ _describe command commands_of_seam; return }}
  shift words
  ((CURRENT--))
  command=$words[1]
fi
case $command in
{}esac
)",
                     kCommandOfSeamPreview, names, cases);
}

std::string fishCompletions(const CommandLine& line) {
  std::string script;
  const auto describe = [&](const std::string& start, const Command& command) {
    if (const std::string choices = positionalChoices(command); !choices.empty())
      script += fmt::format("{} -f -a '{}'\n", start, choices);
    for (const Option& option : line.namedOptions(command)) {
      script += start;
      for (const std::string& spelling : option.spellings())
        script += spelling.starts_with("--") ? " -l " + spelling.substr(2) : " -s " + spelling.substr(1);
      if (!option.isFlag()) script += option.choices.empty() ? " -r" : " -x -a '" + choicesOf(option) + "'";
      script += " -d " + fishQuoted(option.help) + "\n";
    }
  };
  for (const Command& command : line.commands) {
    script += fmt::format("complete -c seam -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                          fishQuoted(command.summary));
    describe(fmt::format("complete -c seam -n '__fish_seen_subcommand_from {}'", command.name), command);
    if (command.name == kCommandOfSeamPreview) describe("complete -c seamPreview", command);
  }
  return script;
}
}  // namespace seam
