// The layout of a region file, for its reader and its writer.
#pragma once
#include <fmt/core.h>

#include <cstddef>
#include <string>

#include "libsurvey/coords.h"

namespace seam::region_format {
inline constexpr std::size_t kSector = 4096;
/// One sector of places, then one of times.
inline constexpr std::size_t kHeaderSectors = 2;
inline constexpr std::size_t kMostSectors = 255;
/// A record starts with its length, which counts the compression id after it.
inline constexpr std::size_t kLengthBytes = 4;
/// Added to the compression id of a record that is kept in a file of its own.
inline constexpr int kExternal = 128;

/// Where a chunk's four bytes lie in each sector of the header.
[[nodiscard]] constexpr std::size_t entryOffset(ChunkPos at) {
  return static_cast<std::size_t>((at.z & 31) * 32 + (at.x & 31)) * 4;
}

[[nodiscard]] inline std::string fileName(RegionPos at) { return fmt::format("r.{}.{}.mca", at.x, at.z); }
[[nodiscard]] inline std::string externalName(ChunkPos at) { return fmt::format("c.{}.{}.mcc", at.x, at.z); }
}  // namespace seam::region_format
