#include "libworld/anvil/region_file.h"

#include <fmt/core.h>

#include <cerrno>

#include "libsurvey/error.h"
#include "libsurvey/files.h"
#include "libworld/anvil/big_endian.h"
#include "libworld/anvil/damaged_data.h"

namespace seam {
namespace {
std::string readExternal(const std::filesystem::path& folder, ChunkPos at) {
  const std::string name = region_format::externalName(at);
  try {
    return readFile(folder / name, kMostNbtBytes);
  } catch (const InputError& error) {
    throw DamagedData(fmt::format("it is kept in {}: {}", name, error.cause()));
  }
}
}  // namespace

RegionFile::RegionFile(std::filesystem::path path) : path_(std::move(path)) {
  file_.pubsetbuf(nullptr, 0);
  if (!file_.open(path_, std::ios::in | std::ios::binary)) {
    throw InputError({path_.string()}, "cannot read it: " + std::generic_category().message(errno),
                     "check its permissions");
  }
  readAt(0, locations_.data(), locations_.size());  // like the game, take the rest of a short header as zeros
}

std::uint32_t RegionFile::location(ChunkPos at) const {
  return loadBigEndian<std::uint32_t>(&locations_[region_format::entryOffset(at)]);
}

std::size_t RegionFile::readAt(std::uint64_t offset, char* bytes, std::size_t size) {
  const std::scoped_lock lock(reading_);
  if (file_.pubseekpos(static_cast<std::streamoff>(offset)) < 0) return 0;
  return static_cast<std::size_t>(file_.sgetn(bytes, static_cast<std::streamsize>(size)));
}

void RegionFile::read(ChunkPos at, ChunkRecord& record) {
  using namespace region_format;
  const std::uint64_t offset = std::uint64_t{location(at) >> 8} * kSector;
  const std::size_t sectors = location(at) & kMostSectors;
  if (offset < kHeaderSectors * kSector || sectors == 0)
    throw DamagedData("its entry in the file's header is impossible");

  std::string& bytes = record.packed;
  bytes.resize(sectors * kSector);
  std::size_t present = readAt(offset, bytes.data(), bytes.size());
  if (present <= kLengthBytes) throw DamagedData("it lies past the end of the file");
  const std::size_t end = kLengthBytes + loadBigEndian<std::uint32_t>(bytes.data());
  if (sectors == kMostSectors && end > present && end <= kMostNbtBytes) {  // Spigot's form of a large chunk
    bytes.resize(end);
    present = readAt(offset, bytes.data(), end);
  }
  if (end == kLengthBytes) throw DamagedData("its length is 0");
  if (end > present) throw DamagedData("it is cut short");

  const int id = static_cast<std::uint8_t>(bytes[kLengthBytes]);
  record.compression = static_cast<Compression>(id & ~kExternal);
  bytes.resize(end);
  bytes.erase(0, kLengthBytes + 1);
  if ((id & kExternal) != 0) bytes = readExternal(path_.parent_path(), at);
}
}  // namespace seam
