// The datapack that gives the seam and Ley Falls biomes of their own.
#pragma once
#include <string>
#include <string_view>
#include <vector>

namespace seam {
inline constexpr std::string_view kSeamBiome = "tinfoil:ley_seam";
inline constexpr std::string_view kLeyFallsBiome = "tinfoil:ley_falls";
inline constexpr std::string_view kPackFolder = "datapacks/tinfoil-seam/";

struct PackFile {
  std::string path;  // from the world's folder, with forward slashes: "datapacks/tinfoil-seam/pack.mcmeta"
  std::string bytes;
};

/// Both biomes and the advancement, in the form that the game of World::dataVersion reads.
/// Throws InputError before 1.18, and past the newest known version.
[[nodiscard]] std::vector<PackFile> datapackFiles(int gameVersion);

}  // namespace seam
