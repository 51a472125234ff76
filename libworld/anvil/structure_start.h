// The game's own record of where it generated a structure.
#pragma once
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "libsurvey/coords.h"
#include "libworld/anvil/nbt.h"

namespace seam {
struct StructureStart {
  std::string name;  // in lower case, with a namespace
  std::vector<BlockBox> pieces;
  std::optional<ChunkPos> home;  // the chunk that records it, from 1.13
};

/// Adds those in a compound of starts, leaving out any with no pieces. Throws DamagedData.
void addStructureStarts(const Nbt& starts, std::vector<StructureStart>& found);

/// Before 1.13 they were listed in the world's data folder. A damaged file there adds a warning.
[[nodiscard]] std::vector<StructureStart> readOldStructureStarts(const std::filesystem::path& dataFolder,
                                                                 std::vector<std::string>& warnings);
}  // namespace seam
