#pragma once
#include <cstdint>
#include <span>
#include <string>

#include "libworld/anvil/chunk_source.h"

namespace seam {
/// How a record that is too large for a region file's header to describe is stored.
enum class LargeRecords : std::uint8_t {
  External,  // in a .mcc file, which the caller writes: the game's way from 1.15
  Inline,    // with a count of 255 and its true length: Spigot's way before that
};

[[nodiscard]] bool isLarge(const ChunkRecord& record);

/// Changes the bytes of a region file so that each of `chunks` is as `source` has it, or absent, and was
/// saved at `seconds`. Every other entry keeps its place and its sectors, even one that cannot be read. A
/// file that is left with no chunks becomes empty.
void rewriteRegion(std::string& file, std::span<const ChunkPos> chunks, const ChunkSource& source,
                   LargeRecords large, std::uint32_t seconds);
}  // namespace seam
