#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "libsurvey/workers.h"

namespace seam {
struct BiomesOptions {
  std::string structure;
  std::vector<std::string> assets;
  std::string area;
  std::int64_t seed = 0;
  std::string picture;  // by default biomes.png, unless only data is asked for
  std::string scale;
  bool bare = false;
  std::string exportFolder;
  bool json = false;
  bool watch = false;
};

/// All that `seam biomes` does. With `watch` it does not return.
void runBiomes(BiomesOptions options, const Workers& workers);
}  // namespace seam
