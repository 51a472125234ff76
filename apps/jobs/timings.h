#pragma once
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/jobs/console.h"

namespace seam {
/// How long each stage of a job took. The first starts when this is made.
class Timings {
 public:
  struct Stage {
    std::string name;
    double milliseconds = 0;
  };

  /// Ends a stage, logs it and starts the next. Stages of one name add up.
  void done(std::string_view name) {
    const Clock::time_point now = Clock::now();
    const double taken = std::chrono::duration<double, std::milli>(now - std::exchange(start_, now)).count();
    auto stage = std::ranges::find(stages_, name, &Stage::name);
    if (stage == stages_.end()) stage = stages_.insert(stage, {std::string(name)});
    stage->milliseconds += taken;
    logDetail(fmt::format("{}: {:.1f} ms", name, taken));
  }

  [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
  std::vector<Stage> stages_;
};
}  // namespace seam
