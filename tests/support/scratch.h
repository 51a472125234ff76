#pragma once
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace seam::test {
struct Outcome {
  int status = 0;  // 128 + the signal, if one ended it
  std::string out;
  std::string err;  // less the lines that tell of progress
};
std::ostream& operator<<(std::ostream& stream, const Outcome& outcome);

/// A temporary folder in which to run the real programs.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const {
    return path_ / name;
  }
  void write(const std::filesystem::path& name, std::string_view bytes) const;
  [[nodiscard]] std::string read(const std::filesystem::path& name) const;
  [[nodiscard]] bool has(const std::filesystem::path& name) const;

  /// Runs a program, found on PATH unless it is a path, with this folder as its working directory.
  [[nodiscard]] Outcome run(const std::vector<std::string>& command) const;
  [[nodiscard]] Outcome seam(std::vector<std::string> arguments) const;
  /// Runs one of the outside judges in the shared folder's checks/.
  [[nodiscard]] Outcome judge(const std::string& script, std::vector<std::string> arguments) const;

 private:
  std::filesystem::path path_;
};

/// In this build, or in the folder that the environment's SEAM_BIN names.
[[nodiscard]] std::filesystem::path programPath(std::string_view name);
[[nodiscard]] std::filesystem::path sourcePath(const std::filesystem::path& name);
/// Real data that is not part of the project. Read it in place and never write to it.
[[nodiscard]] std::filesystem::path sharedPath(const std::filesystem::path& name);

[[nodiscard]] testing::Matcher<const Outcome&> Succeeds();
/// Exit status 2, with `text` in the message.
[[nodiscard]] testing::Matcher<const Outcome&> Refuses(const std::string& text);
}  // namespace seam::test

#define SKIP_WITHOUT_SHARED(name)                             \
  if (!std::filesystem::exists(seam::test::sharedPath(name))) \
  GTEST_SKIP() << "needs " << seam::test::sharedPath(name)
