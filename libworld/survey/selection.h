#pragma once
#include <filesystem>
#include <vector>

#include "libworld/anvil/chunk_source.h"

namespace seam {
/// The land in a selection that MCA Selector exported: lines of "rx;rz" for a region and "rx;rz;cx;cz" for a
/// chunk. One that starts with "inverted" is every other chunk in `chunks`. Throws InputError.
[[nodiscard]] std::vector<Box> readSelection(const std::filesystem::path& path, const ChunkSource& chunks);

/// Writes chunks in that form, with one line for a region that is whole. Throws InputError.
void writeSelection(const std::filesystem::path& path, std::vector<ChunkPos> chunks);
}  // namespace seam
