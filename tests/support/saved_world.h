// Worlds on disk, for the tests of what changes them.
#pragma once
#include <filesystem>
#include <map>
#include <string>

#include "libworld/journal/staged_world.h"
#include "tests/support/made_world.h"
#include "tests/support/scratch.h"

namespace seam::test {
/// Each record and plain file by a name, with a digest that is short enough to print.
using Digests = std::map<std::string, std::string>;

/// What the game would find: every record of the overworld, and the datapacks.
[[nodiscard]] Digests contentsOf(const std::filesystem::path& world);
/// Every file below a folder, as it is stored.
[[nodiscard]] Digests filesIn(const std::filesystem::path& folder);
/// Such as "minecraft:stone".
[[nodiscard]] std::string blockIn(const std::filesystem::path& world, BlockPos at,
                                  const std::string& dimension = {});

/// With a level.dat.
void saveWorld(const MadeWorld& made, const std::filesystem::path& world);
/// Puts one record in its region file, or in a file of its own if it is large, as the game would.
void saveRecord(const std::filesystem::path& world, RecordKey key, const ChunkRecord& record);
/// Saves one chunk of `made`, as the game would.
void saveChunk(const std::filesystem::path& world, const MadeWorld& made, ChunkPos at);

/// The command line of tests/faults/copy_job.cpp, on the folder "world".
[[nodiscard]] std::vector<std::string> copyJob(const std::string& source, const std::string& name,
                                               const std::string& kind = "fold");
}  // namespace seam::test
