#pragma once
#include <string>
#include <vector>

#include "apps/jobs/plan_options.h"

namespace seam {
/// One tile of a sweep.
struct Variant {
  Config config;
  std::string label;  // "lagoonWidth 20, seed 3"
};

struct Variants {
  static constexpr std::size_t kMost = 256;

  std::vector<std::string> keys;  // one or two
  std::size_t across = 0;         // how many values the first key has
  std::vector<Variant> all;       // row by row
};

/// The config with each value, or pair of values, of the `--vary KEY=A,B,C` options. Throws InputError.
[[nodiscard]] Variants variantsOf(const LoadedConfig& loaded, const std::vector<std::string>& varied);
}  // namespace seam
