#include "libworld/anvil/region_writer.h"

#include <algorithm>
#include <vector>

#include "libworld/anvil/big_endian.h"
#include "libworld/anvil/region_format.h"

namespace seam {
namespace {
namespace layout = region_format;

std::size_t sectorsFor(std::size_t bytes) { return (bytes + layout::kSector - 1) / layout::kSector; }

void storeWord(char* at, std::size_t value) {
  for (int shift = 24; shift >= 0; shift -= 8) *at++ = static_cast<char>(value >> shift);
}

/// Which sectors the header's entries claim. A damaged entry keeps its claim, even past the end of the file:
/// if another chunk were put there, the game would load that one in its place.
class SectorMap {
 public:
  explicit SectorMap(const std::string& file) : taken_(layout::kHeaderSectors, true) {
    const std::size_t stored = sectorsFor(file.size());
    for (std::size_t entry = 0; entry < layout::kSector; entry += 4) {
      const std::size_t place = loadBigEndian<std::uint32_t>(&file[entry]);
      if (place == 0) continue;
      empty_ = false;
      const std::size_t first = place >> 8;
      std::size_t end = first + std::max<std::size_t>(place & layout::kMostSectors, 1);
      if (first >= layout::kHeaderSectors && first < stored) {  // its length may be the truer of the two
        const std::size_t length = loadBigEndian<std::uint32_t>(&file[first * layout::kSector]);
        if (const std::size_t last = first + sectorsFor(layout::kLengthBytes + length); last <= stored)
          end = std::max(end, last);
      }
      claim(first, end);
      if (first < stored) end_ = std::max(end_, std::min(end, stored));
    }
  }

  /// The first gap that is large enough.
  std::size_t allocate(std::size_t count) {
    while (taken(firstFree_)) ++firstFree_;
    std::size_t first = firstFree_;
    for (std::size_t sector = first; sector < first + count; ++sector) {
      if (taken(sector)) first = sector + 1;
    }
    claim(first, first + count);
    end_ = std::max(end_, first + count);
    empty_ = false;
    return first;
  }

  [[nodiscard]] bool taken(std::size_t sector) const { return sector < taken_.size() && taken_[sector]; }
  [[nodiscard]] std::size_t fileSize() const { return empty_ ? 0 : end_ * layout::kSector; }

 private:
  void claim(std::size_t first, std::size_t end) {
    if (taken_.size() < end) taken_.resize(end);
    for (std::size_t sector = first; sector < end; ++sector) taken_[sector] = true;
  }

  std::vector<bool> taken_;
  std::size_t firstFree_ = 0;
  std::size_t end_ = layout::kHeaderSectors;
  bool empty_ = true;
};
}  // namespace

bool isLarge(const ChunkRecord& record) {
  return sectorsFor(layout::kLengthBytes + 1 + record.packed.size()) > layout::kMostSectors;
}

void rewriteRegion(std::string& file, std::span<const ChunkPos> chunks, const ChunkSource& source,
                   LargeRecords large, std::uint32_t seconds) {
  file.resize(std::max(sectorsFor(file.size()), layout::kHeaderSectors) * layout::kSector);
  for (const ChunkPos at : chunks) {
    storeWord(&file[layout::entryOffset(at)], 0);
    storeWord(&file[layout::kSector + layout::entryOffset(at)], 0);
  }
  SectorMap sectors(file);
  // Recovery tools look for chunks in unclaimed sectors, and must not find the ones that were replaced.
  for (std::size_t sector = 0; sector < file.size() / layout::kSector; ++sector) {
    if (!sectors.taken(sector)) std::fill_n(&file[sector * layout::kSector], layout::kSector, '\0');
  }
  ChunkRecord record;
  for (const ChunkPos at : chunks) {
    if (!source.read(at, record)) continue;
    const bool external = large == LargeRecords::External && isLarge(record);
    const std::string_view payload = external ? std::string_view() : record.packed;
    const std::size_t count = sectorsFor(layout::kLengthBytes + 1 + payload.size());
    const std::size_t first = sectors.allocate(count);
    file.resize(std::max(file.size(), (first + count) * layout::kSector));
    char* start = &file[first * layout::kSector];
    storeWord(start, payload.size() + 1);
    start[layout::kLengthBytes] =
        static_cast<char>(static_cast<int>(record.compression) + (external ? layout::kExternal : 0));
    std::ranges::copy(payload, start + layout::kLengthBytes + 1);
    storeWord(&file[layout::entryOffset(at)], first << 8 | std::min(count, layout::kMostSectors));
    storeWord(&file[layout::kSector + layout::entryOffset(at)], seconds);
  }
  file.resize(sectors.fileSize());
}
}  // namespace seam
