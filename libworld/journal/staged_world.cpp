#include "libworld/journal/staged_world.h"

#include <shared_mutex>

#include "libsurvey/error.h"
#include "libsurvey/files.h"

namespace seam {
/// The staged records of one kind.
class StagedWorld::Layer : public ChunkSource {
 public:
  explicit Layer(std::shared_ptr<const ChunkSource> below) : below_(std::move(below)) {}

  bool read(ChunkPos at, ChunkRecord& record) const override {
    std::shared_lock lock(staging_);
    const auto found = staged_.find(at);
    if (found == staged_.end()) {
      lock.unlock();
      return below_->read(at, record);
    }
    const MaybeRecord& staged = found->second;
    if (staged) record = *staged;
    return staged.has_value();
  }

  std::vector<ChunkPos> list(const Box& box) const override {
    std::vector<ChunkPos> chunks = below_->list(box);
    const std::shared_lock lock(staging_);
    std::erase_if(chunks, [&](ChunkPos at) { return staged_.contains(at); });
    auto entry = staged_.lower_bound(ChunkPos::of(box.northWest()));
    for (; entry != staged_.end() && entry->first.origin().x <= box.x1; ++entry) {
      if (entry->second && entry->first.box().overlaps(box)) chunks.push_back(entry->first);
    }
    // The order of a folder of region files, so that nothing depends on what happens to be staged.
    std::ranges::sort(chunks, {},
                      [](ChunkPos at) { return std::tuple(RegionPos::of(at.origin()), at.z, at.x); });
    return chunks;
  }

  std::string fileOf(ChunkPos at) const override { return below_->fileOf(at); }
  void closeFiles() const override { below_->closeFiles(); }

  void stage(ChunkPos at, MaybeRecord record) {
    if (record) record->packed.shrink_to_fit();  // it may come from a buffer sized for the worst case
    const std::scoped_lock lock(staging_);
    staged_[at] = std::move(record);
  }

  void addKeys(RecordKind kind, std::vector<RecordKey>& keys) const {
    const std::shared_lock lock(staging_);
    for (const auto& entry : staged_) keys.push_back({kind, entry.first});
  }

 private:
  std::shared_ptr<const ChunkSource> below_;
  mutable std::shared_mutex staging_;
  std::map<ChunkPos, MaybeRecord> staged_;
};

StagedWorld::StagedWorld(World saved)
    : before_(std::move(saved)),
      world_(before_),
      layers_{std::make_shared<Layer>(before_.chunks), std::make_shared<Layer>(before_.entities),
              std::make_shared<Layer>(before_.poi)} {
  world_.chunks = layers_[0];
  world_.entities = layers_[1];
  world_.poi = layers_[2];
}

StagedWorld::StagedWorld(const StagedWorld* below) : StagedWorld(below->world()) { below_ = below; }

bool StagedWorld::read(RecordKind kind, ChunkPos at, ChunkRecord& record) const {
  return world_.records(kind).read(at, record);
}

void StagedWorld::put(RecordKind kind, ChunkPos at, ChunkRecord record) {
  stage({kind, at}, std::move(record));
}
void StagedWorld::erase(RecordKind kind, ChunkPos at) { stage({kind, at}, std::nullopt); }

void StagedWorld::stage(RecordKey key, MaybeRecord record) {
  layers_[static_cast<std::size_t>(key.kind)]->stage(key.at, std::move(record));
}

MaybeFile StagedWorld::readFile(const std::string& name) const {
  {
    const std::scoped_lock lock(filing_);
    if (const auto found = files_.find(name); found != files_.end()) return found->second;
  }
  if (below_) return below_->readFile(name);
  std::error_code ignored;
  if (!std::filesystem::exists(world_.root / name, ignored)) return {};
  return seam::readFile(world_.root / name, kMostNbtBytes);
}

void StagedWorld::putFile(const std::string& name, std::string bytes) { stageFile(name, std::move(bytes)); }
void StagedWorld::eraseFile(const std::string& name) { stageFile(name, std::nullopt); }

void StagedWorld::stageFile(const std::string& name, MaybeFile bytes) {
  if (!isStageableFile(name))
    throw InputError({name}, "it is not a file in the world's datapacks", "give it a plainer name");
  const std::scoped_lock lock(filing_);
  files_[name] = std::move(bytes);
}

std::vector<RecordKey> StagedWorld::stagedRecords() const {
  std::vector<RecordKey> keys;
  for (const RecordKind kind : kRecordKinds) layers_[static_cast<std::size_t>(kind)]->addKeys(kind, keys);
  return keys;
}

std::vector<std::string> StagedWorld::stagedFiles() const {
  const std::scoped_lock lock(filing_);
  std::vector<std::string> names;
  names.reserve(files_.size());
  for (const auto& entry : files_) names.push_back(entry.first);
  return names;
}

bool isStageableFile(std::string_view name) {
  using namespace std::string_view_literals;
  return name.starts_with("datapacks/") && !name.ends_with('/') && !name.contains("/.") &&
         !name.contains("//") && name.find_first_of("\\:\0"sv) == name.npos;
}
}  // namespace seam
