#pragma once
#include <signal.h>

#include <chrono>
#include <thread>

#include "tests/support/scratch.h"

namespace seam::test {
/// `seam ARGUMENTS --watch` in the background.
class Watcher {
 public:
  Watcher(const Scratch& dir, const std::string& arguments) : dir_(dir) {
    dir.write("log", "");
    const std::string script = "timeout 120 \"$0\" " + arguments + " --watch >>log 2>&1 & echo $!";
    pid_ = std::stoi(dir.run({"sh", "-c", script, programPath("seam")}).out);
  }
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher() { kill(pid_, SIGTERM); }

  /// Waits until it has said `text`, after whatever was last waited for.
  [[nodiscard]] testing::AssertionResult says(const std::string& text) {
    for (int tries = 0; tries < 6000; ++tries, std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
      if (const std::size_t at = dir_.read("log").find(text, read_); at != std::string::npos) {
        read_ = at + text.size();
        return testing::AssertionSuccess();
      }
    }
    return testing::AssertionFailure() << dir_.read("log");
  }

 private:
  const Scratch& dir_;
  pid_t pid_ = 0;
  std::size_t read_ = 0;
};
}  // namespace seam::test
