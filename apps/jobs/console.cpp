#include "apps/jobs/console.h"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <chrono>
#include <cstdio>
#include <mutex>

#include "libsurvey/platform.h"

namespace seam {
namespace {
spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("seam", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_formatter(
        std::make_unique<spdlog::pattern_formatter>("%n: %v", spdlog::pattern_time_type::local, "\n"));
    return made;
  }();
  return instance;
}

bool quiet() { return !logger().should_log(spdlog::level::info); }

/// A terminal gets one line that is redrawn; a log file gets a new line now and then.
class ProgressLine {
 public:
  explicit ProgressLine(std::string what) : what_(std::move(what)) {}
  ~ProgressLine() { erase(); }

  void update(std::size_t done, std::size_t total) {
    const std::scoped_lock lock(mutex_);
    if (done >= total) return erase();
    if (Clock::now() < due_) return;
    due_ = Clock::now() + std::chrono::milliseconds(terminal_ ? 100 : 5000);
    const std::string text = fmt::format("{}: {}%", what_, 100 * done / total);
    if (!terminal_) return logger().info(text);
    std::fputs(("\r" + text).c_str(), stderr);
    drawn_ = true;
  }

 private:
  using Clock = std::chrono::steady_clock;

  void erase() {
    if (std::exchange(drawn_, false)) std::fputs("\r\x1b[K", stderr);
  }

  std::string what_;
  bool terminal_ = isTerminal(stderr);
  bool drawn_ = false;
  Clock::time_point due_ = Clock::now() + std::chrono::milliseconds(500);
  std::mutex mutex_;
};
}  // namespace

void setUpConsole(Verbosity verbosity) {
  logger().set_level(verbosity == Verbosity::Quiet     ? spdlog::level::err
                     : verbosity == Verbosity::Verbose ? spdlog::level::debug
                                                       : spdlog::level::info);
}

void printResult(std::string_view line) {
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fputc('\n', stdout);
  std::fflush(stdout);
}

void printSummary(std::string_view line) {
  if (!quiet()) printResult(line);
}

void logError(std::string_view message) { logger().error(message); }
void logWarning(std::string_view message) { logger().warn("warning: {}", message); }
void logNote(std::string_view message) { logger().info(message); }
void logDetail(std::string_view message) { logger().debug(message); }

Progress showProgress(std::string what) {
  if (quiet()) return [](std::size_t, std::size_t) {};
  return [line = std::make_shared<ProgressLine>(std::move(what))](std::size_t done, std::size_t total) {
    line->update(done, total);
  };
}
}  // namespace seam
