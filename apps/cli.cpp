#include "apps/cli.h"

#include <CLI/CLI.hpp>

#include <cstdio>
#include <iostream>
#include <new>

#include "apps/commands/commands.h"
#include "apps/jobs/console.h"
#include "libsurvey/error.h"
#include "libsurvey/interrupt.h"
#include "libsurvey/platform.h"

namespace seam {
namespace {
constexpr int kMostThreads = 1024;

/// The library would read 010 as octal.
std::string withoutLeadingZeros(std::string number) {
  const std::size_t first = number.starts_with('-') ? 1 : 0;
  while (number.size() > first + 1 && number[first] == '0' && number[first + 1] >= '0' &&
         number[first + 1] <= '9')
    number.erase(first, 1);
  return number;
}

CLI::Option* declare(CLI::App& app, const Option& option) {
  CLI::Option* added = std::visit(
      [&]<class T>(T* target) {
        if constexpr (std::is_same_v<T, bool>) {
          return app.add_flag(option.names, *target, option.help);
        } else {
          return app.add_option(option.names, *target, option.help)->type_name(option.value);
        }
      },
      option.target);
  const bool whole = std::holds_alternative<int*>(option.target) ||
                     std::holds_alternative<std::int64_t*>(option.target) ||
                     std::holds_alternative<std::optional<int>*>(option.target);
  if (whole) added->transform(withoutLeadingZeros);
  // One value each time, so that a repeated option does not swallow a positional argument.
  if (!option.positional() && option.repeats()) added->allow_extra_args(false);
  return added->required(option.required);
}

void declareCommon(CLI::App& app, CommonOptions& common) {
  const std::string group = "Every command";
  for (const Option& option : commonOptionRows(common)) declare(app, option)->group(group);
  app.get_option("--threads")->check(CLI::Range(0, kMostThreads).description(""));
  app.set_version_flag("--version", "seam " SEAM_VERSION)->group(group);
}

void declare(CLI::App& app, const Command& command) {
  app.description(command.summary);
  app.footer(command.examples);
  for (const Option& option : command.options) declare(app, option);
}

InputError unknownOption(const CLI::App& command, const std::string& word) {
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  }
  const std::vector<std::string_view> known(names.begin(), names.end());
  return {{}, "there is no option \"" + word + "\"", suggest(word, known)};
}

InputError usageError(const CLI::App& app, const CLI::ParseError& error,
                      const std::vector<Command>& commands) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  const std::vector<std::string> unknown = app.remaining();
  if (chosen.empty() && app.get_require_subcommand_min() > 0 && !unknown.empty()) {
    std::vector<std::string_view> names;
    names.reserve(commands.size());
    for (const Command& command : commands) names.emplace_back(command.name);
    return {{}, "there is no command \"" + unknown.front() + "\"", suggest(unknown.front(), names)};
  }
  const CLI::App& command = chosen.empty() ? app : *chosen.front();
  for (const std::string& word : app.remaining(true)) {
    if (word.size() > 2 && word.starts_with("--"))
      return unknownOption(command, word.substr(0, word.find('=')));
  }
  const std::string program = app.get_name() + (chosen.empty() ? "" : " " + chosen.front()->get_name());
  return {{}, error.what(), "see `" + program + " --help`"};
}

Exit parseAndRun(int argc, char** argv, const char* only) {
  const std::vector<Command> commands = allCommands();
  CommonOptions common;
  const Command* chosen = nullptr;
  CLI::App app("Mends the cliff where a Minecraft base meets new land.", only ? "seamPreview" : "seam");
  app.allow_windows_style_options(false);  // or a path that starts with a slash would be an option
  const auto named = std::ranges::find(commands, std::string_view(argc > 1 ? argv[1] : ""), &Command::name);
  for (const Command& command : commands) {
    if (!only) {
      // Declaring every command's options would be a tenth of a short run.
      if (named != commands.end() && &command != &*named) continue;
      CLI::App& sub = *app.add_subcommand(command.name)->parse_complete_callback([&] { chosen = &command; });
      declare(sub, command);
      declareCommon(sub, common);
      app.require_subcommand(1);
    } else if (command.name == only) {
      declare(app, command);
      chosen = &command;
    }
  }
  declareCommon(app, common);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::Done;
  } catch (const CLI::ParseError& error) {
    throw usageError(app, error, commands);
  }
  setUpConsole(common.quiet ? Verbosity::Quiet : common.verbose ? Verbosity::Verbose : Verbosity::Normal);
  return chosen->run(Workers(common.threads));
}
}  // namespace

std::vector<Option> commonOptionRows(CommonOptions& common) {
  return {{"--threads", &common.threads, "N", "Threads to use; 0, the default, is one for each core"},
          {"-q,--quiet", &common.quiet, "", "No summary, progress or warnings"},
          {"-v,--verbose", &common.verbose, "", "Log each step and its time"}};
}

int runProgram(int argc, char** argv, const char* only) {
  keepFreedMemory();
  cleanUpOnInterrupt();
  useUtf8Streams();
  try {
    const Exit status = parseAndRun(argc, argv, only);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return static_cast<int>(status);
    std::cerr << "seam: cannot write to standard output\n";
  } catch (const std::bad_alloc&) {
    std::cerr << "seam: out of memory\n      work on a smaller area, or at a smaller scale\n";
  } catch (const std::exception& error) {
    std::cerr << "seam: " << error.what() << '\n';
  }
  return static_cast<int>(Exit::Failed);
}
}  // namespace seam
