#include "tests/support/scratch.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

#include "libsurvey/files.h"

namespace seam::test {
namespace fs = std::filesystem;
using testing::AllOf;
using testing::Field;
using testing::HasSubstr;

namespace {
/// Only a slow run prints such lines.
std::string withoutProgress(std::string_view printed) {
  std::string rest;
  while (!printed.empty()) {
    const std::string_view line = printed.substr(0, std::min(printed.find('\n'), printed.size() - 1) + 1);
    if (!line.starts_with("seam: ") || !line.ends_with("%\n")) rest += line;
    printed.remove_prefix(line.size());
  }
  return rest;
}
}  // namespace

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "exit " << outcome.status << "\nstdout: " << outcome.out << "\nstderr: " << outcome.err;
}

Scratch::Scratch() {
  std::string name = (fs::temp_directory_path() / "seam-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = fs::path(name) / "work";
  fs::create_directory(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_.parent_path(), ignored);
}

void Scratch::write(const fs::path& name, std::string_view bytes) const { writeFile(path_ / name, bytes); }
std::string Scratch::read(const fs::path& name) const { return readFile(path_ / name, std::size_t{1} << 30); }
bool Scratch::has(const fs::path& name) const { return fs::exists(path_ / name); }

Outcome Scratch::run(const std::vector<std::string>& command) const {
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);

  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot start " + command.front());
  if (child == 0) {
    constexpr int kReplace = O_WRONLY | O_CREAT | O_TRUNC;
    if (chdir(path_.c_str()) == 0 && dup2(open("../stdout", kReplace, 0600), STDOUT_FILENO) >= 0 &&
        dup2(open("../stderr", kReplace, 0600), STDERR_FILENO) >= 0) {
      execvp(argv.front(), argv.data());
    }
    _exit(127);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("../stdout"),
          withoutProgress(read("../stderr"))};
}

Outcome Scratch::seam(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), programPath("seam"));
  return run(arguments);
}

Outcome Scratch::judge(const std::string& script, std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"/usr/bin/python3", "-B", sharedPath("checks") / script});
  return run(arguments);
}

fs::path programPath(std::string_view name) {
  const char* const elsewhere = std::getenv("SEAM_BIN");
  return fs::path(elsewhere != nullptr ? elsewhere : SEAM_BIN) / name;
}
fs::path sourcePath(const fs::path& name) { return fs::path(SEAM_SOURCE) / name; }
fs::path sharedPath(const fs::path& name) { return fs::path(SEAM_SHARED) / name; }

testing::Matcher<const Outcome&> Succeeds() { return Field("status", &Outcome::status, 0); }

testing::Matcher<const Outcome&> Refuses(const std::string& text) {
  return AllOf(Field("status", &Outcome::status, 2), Field("stderr", &Outcome::err, HasSubstr(text)));
}
}  // namespace seam::test
