#pragma once
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "libworld/anvil/chunk_source.h"

namespace seam {
class RegionFile;

/// The chunks in a folder of region files. It never writes.
class RegionFolder : public ChunkSource {
 public:
  /// A folder that does not exist is empty. Throws InputError if it cannot be listed.
  explicit RegionFolder(std::filesystem::path folder);

  [[nodiscard]] bool empty() const { return regions_.empty(); }

  [[nodiscard]] bool read(ChunkPos at, ChunkRecord& record) const override;
  [[nodiscard]] std::vector<ChunkPos> list(const Box& box) const override;
  [[nodiscard]] std::string fileOf(ChunkPos at) const override;
  void closeFiles() const override;

 private:
  [[nodiscard]] std::filesystem::path pathOf(RegionPos at) const;
  [[nodiscard]] std::shared_ptr<RegionFile> open(RegionPos at) const;

  std::filesystem::path folder_;
  std::set<RegionPos> regions_;
  std::set<ChunkPos> oversized_;  // old Paper kept a part of these in a file of its own
  mutable std::mutex opening_;
  mutable std::map<RegionPos, std::shared_ptr<RegionFile>> open_;
};
}  // namespace seam
