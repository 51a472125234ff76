#pragma once
#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <mutex>

#include "libworld/anvil/chunk_source.h"
#include "libworld/anvil/region_format.h"

namespace seam {
/// One r.X.Z.mca, open for reading alone.
class RegionFile {
 public:
  /// Throws InputError if it cannot be opened.
  explicit RegionFile(std::filesystem::path path);

  [[nodiscard]] bool has(ChunkPos at) const { return location(at) != 0; }
  /// Needs has(at). Safe on any number of threads. Throws DamagedData.
  void read(ChunkPos at, ChunkRecord& record);

 private:
  [[nodiscard]] std::uint32_t location(ChunkPos at) const;
  /// Returns how many bytes there were.
  std::size_t readAt(std::uint64_t offset, char* bytes, std::size_t size);

  std::filesystem::path path_;
  std::mutex reading_;
  std::filebuf file_;
  std::array<char, region_format::kSector> locations_{};
};
}  // namespace seam
