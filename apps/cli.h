// The command line. Commands declare their options here, so that only cli.cpp has to compile CLI11.
#pragma once
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "libsurvey/workers.h"

namespace seam {
enum class Exit { Done = 0, No = 1, Failed = 2 };

struct Option {
  /// A bool is a flag, and a vector an option that repeats.
  using Target = std::variant<bool*, std::string*, std::vector<std::string>*, int*, std::int64_t*, double*,
                              std::optional<int>*>;

  std::string names;  // "-o,--output", or "SURVEY" for a positional argument
  Target target;
  std::string value;  // what help calls the value, such as "FILE"
  std::string help;
  bool required = false;
  std::vector<std::string> choices;  // what a shell offers for the value; with none, it offers files

  [[nodiscard]] bool positional() const { return !names.starts_with('-'); }
  [[nodiscard]] bool isFlag() const { return std::holds_alternative<bool*>(target); }
  [[nodiscard]] bool repeats() const { return std::holds_alternative<std::vector<std::string>*>(target); }
  /// Each of `names`.
  [[nodiscard]] std::vector<std::string> spellings() const {
    const std::size_t comma = names.find(',');
    if (comma == std::string::npos) return {names};
    return {names.substr(0, comma), names.substr(comma + 1)};
  }
};

[[nodiscard]] inline std::vector<std::string> wordsOf(std::span<const std::string_view> names) {
  return {names.begin(), names.end()};
}

struct CommonOptions {
  int threads = 0;
  bool quiet = false;
  bool verbose = false;
};

/// What every command takes.
[[nodiscard]] std::vector<Option> commonOptionRows(CommonOptions& common);

/// `options` point into state that `run` keeps alive.
struct Command {
  std::string name;
  std::string summary;
  std::string examples;  // shown under the help
  std::vector<Option> options;
  std::function<Exit(const Workers&)> run;
};

/// Runs `seam`, or with `only`, a program that is that one command. Returns the exit status.
[[nodiscard]] int runProgram(int argc, char** argv, const char* only = nullptr);
}  // namespace seam
