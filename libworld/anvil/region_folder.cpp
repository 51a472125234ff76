#include "libworld/anvil/region_folder.h"

#include <charconv>
#include <optional>

#include "libsurvey/error.h"
#include "libworld/anvil/damaged_data.h"
#include "libworld/anvil/region_file.h"

namespace seam {
namespace fs = std::filesystem;
namespace {
/// The two numbers of a name that ends in `before`, X, `between`, Z, `after`.
std::optional<Column> numbersIn(std::string_view name, std::string_view before, char between,
                                std::string_view after) {
  const std::size_t start = name.find(before);
  if (start == std::string_view::npos) return {};
  Column at;
  const char* end = name.data() + name.size();
  const auto x = std::from_chars(name.data() + start + before.size(), end, at.x);
  if (x.ec != std::errc{} || x.ptr == end || *x.ptr != between) return {};
  const auto z = std::from_chars(x.ptr + 1, end, at.z);
  if (z.ec != std::errc{} || std::string_view(z.ptr, end) != after) return {};
  return at;
}
}  // namespace

RegionFolder::RegionFolder(fs::path folder) : folder_(std::move(folder)) {
  constexpr Box kRegions = Box{0, 0, 0, 0}.grown(kWorldReach / RegionPos::kSide + 1);
  std::error_code error;
  if (!fs::is_directory(folder_, error)) return;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    const std::string name = entry.path().filename().string();
    if (const auto at = numbersIn(name, "r.", '.', ".mca"); at && kRegions.contains(*at)) {
      if (entry.path() == pathOf({at->x, at->z}) && !entry.is_directory()) regions_.insert({at->x, at->z});
    } else if (const auto chunk = numbersIn(name, "_oversized_", '_', ".nbt")) {
      oversized_.insert({chunk->x, chunk->z});
    }
  }
  if (error)
    throw InputError({folder_.string()}, "cannot list it: " + error.message(), "check its permissions");
}

fs::path RegionFolder::pathOf(RegionPos at) const { return folder_ / region_format::fileName(at); }

std::string RegionFolder::fileOf(ChunkPos at) const { return pathOf(RegionPos::of(at.origin())).string(); }

std::shared_ptr<RegionFile> RegionFolder::open(RegionPos at) const {
  constexpr std::size_t kMostOpenFiles = 128;
  const std::scoped_lock lock(opening_);
  if (const auto found = open_.find(at); found != open_.end()) return found->second;
  if (open_.size() == kMostOpenFiles) open_.clear();
  return open_.emplace(at, std::make_shared<RegionFile>(pathOf(at))).first->second;
}

void RegionFolder::closeFiles() const {
  const std::scoped_lock lock(opening_);
  open_.clear();
}

bool RegionFolder::read(ChunkPos at, ChunkRecord& record) const {
  const RegionPos region = RegionPos::of(at.origin());
  if (!regions_.contains(region)) return false;
  const std::shared_ptr<RegionFile> file = open(region);
  if (!file->has(at)) return false;
  if (oversized_.contains(at))
    throw DamagedData("an old Paper server keeps a part of it in an oversized file");
  file->read(at, record);
  return true;
}

std::vector<ChunkPos> RegionFolder::list(const Box& box) const {
  std::vector<ChunkPos> chunks;
  for (const RegionPos region : regions_) {
    if (!region.box().overlaps(box)) continue;
    const std::shared_ptr<RegionFile> file = open(region);
    forEachSquare<ChunkPos>(region.box().clippedTo(box), [&](ChunkPos at) {
      if (file->has(at)) chunks.push_back(at);
    });
  }
  return chunks;
}
}  // namespace seam
