#pragma once
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libworld/anvil/chunk_source.h"

namespace seam {
class ChunkCache;

/// One dimension of a saved world, open for reading.
struct World {
  std::filesystem::path path;        // as the user gave it
  std::filesystem::path root;        // the world's own folder, with level.dat and datapacks; absolute
  std::filesystem::path folder;      // the dimension's, with region, entities and poi; empty for loose files
  std::filesystem::path dataFolder;  // where structures were listed before 1.13
  std::string dimension;             // such as "minecraft:overworld"
  /// Of the game that last opened it; 0 before 1.9, and nothing without a level.dat that can be read.
  std::optional<int> dataVersion;
  bool neverModded = false;  // its level.dat says so, which it can from 1.15
  std::shared_ptr<const ChunkSource> chunks;
  std::shared_ptr<const ChunkSource> entities;  // never null; empty before 1.17
  std::shared_ptr<const ChunkSource> poi;       // never null; empty before 1.14
  std::map<int, std::string> modBlocks;         // Forge's names for numeric block ids
  std::shared_ptr<ChunkCache> cache;            // only for a job that reads its chunks more than once

  [[nodiscard]] const ChunkSource& records(RecordKind kind) const {
    return kind == RecordKind::Region ? *chunks : kind == RecordKind::Entities ? *entities : *poi;
  }
  /// The name of a block stored before 1.13, from its id * 16 + data.
  [[nodiscard]] std::string numericBlockName(int code) const;
};

/// `path` is a world's folder in the vanilla, Bukkit or 26.x layout, or its region folder or level.dat.
/// `dimension` is such as "overworld", "the_end" or "mod:name"; empty means the overworld.
/// Throws InputError if it has no region files, or the dimension is the Nether, which has a roof.
[[nodiscard]] World openWorld(const std::filesystem::path& path, const std::string& dimension = {});

/// A dimension's full id, from any name that openWorld takes for it.
[[nodiscard]] std::string dimensionId(const std::string& given);

/// The `root` that openWorld would give, whichever dimensions it has. Throws InputError if there is no such
/// path.
[[nodiscard]] std::filesystem::path findWorldRoot(const std::filesystem::path& path);
}  // namespace seam
