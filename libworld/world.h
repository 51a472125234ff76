#pragma once
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "libworld/anvil/chunk_source.h"

namespace seam {
/// One dimension of a saved world, open for reading.
struct World {
  std::filesystem::path path;        // as the user gave it
  std::filesystem::path dataFolder;  // where structures were listed before 1.13
  std::shared_ptr<const ChunkSource> chunks;
  std::map<int, std::string> modBlocks;  // Forge's names for numeric block ids

  /// The name of a block stored before 1.13, from its id * 16 + data.
  [[nodiscard]] std::string numericBlockName(int code) const;
};

/// `path` is a world's folder in the vanilla, Bukkit or 26.x layout, or its region folder or level.dat.
/// `dimension` is such as "overworld", "the_end" or "mod:name"; empty means the overworld.
/// Throws InputError if it has no region files, or the dimension is the Nether, which has a roof.
[[nodiscard]] World openWorld(const std::filesystem::path& path, const std::string& dimension = {});
}  // namespace seam
