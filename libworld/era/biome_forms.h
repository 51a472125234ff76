#pragma once
#include <string>
#include <string_view>

namespace seam {
/// A biome as a chunk stores it.
struct StoredBiome {
  std::string name;  // today's
  int number = -1;   // before 1.18
};

/// That biome if the version has it, else the nearest vanilla one that it does have.
/// Throws InputError for a name that no release has or can read.
[[nodiscard]] StoredBiome storedBiome(std::string_view name, int dataVersion);
}  // namespace seam
