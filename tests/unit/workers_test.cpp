#include "libsurvey/workers.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace seam {
namespace {
TEST(Workers, RunsEachTaskOnceEvenWhenNested) {
  const Workers workers(3);
  std::vector<int> runs(400);
  workers.parallelFor(20, [&](std::size_t outer) {
    workers.parallelFor(20, [&](std::size_t inner) { ++runs[outer * 20 + inner]; });
  });
  EXPECT_EQ(runs, std::vector<int>(400, 1));
}

TEST(Workers, RethrowsTheLowestTasksFailure) {
  const Workers workers(4);
  try {
    workers.parallelFor(100, [](std::size_t index) {
      if (index >= 40) throw std::runtime_error(std::to_string(index));
    });
    FAIL() << "nothing was thrown";
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "40");
  }
}
}  // namespace
}  // namespace seam
