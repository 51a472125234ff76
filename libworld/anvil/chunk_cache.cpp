#include "libworld/anvil/chunk_cache.h"

namespace seam {
std::shared_ptr<const Chunk> ChunkCache::find(ChunkPos at, const ChunkRecord& record) const {
  const std::scoped_lock lock(mutex_);
  for (auto [found, end] = entries_.equal_range(at); found != end; ++found) {
    if (found->second->record == record) return {found->second, &found->second->chunk};
  }
  return nullptr;
}

std::shared_ptr<const Chunk> ChunkCache::add(ChunkPos at, const ChunkRecord& record, std::string_view nbt,
                                             Chunk& scratch) {
  const auto entry = std::make_shared<Entry>();
  entry->record = record;
  entry->nbt = nbt;
  scratch.parse(entry->nbt);  // whose lists have grown already; the copy's are no longer than they need be
  entry->chunk = scratch;

  const std::scoped_lock lock(mutex_);
  oldestFirst_.push_back(entries_.emplace(at, entry));
  for (bytes_ += entry->bytes(); bytes_ > mostBytes_; oldestFirst_.pop_front()) erase(oldestFirst_.front());
  return {entry, &entry->chunk};
}

void ChunkCache::forget(const std::function<bool(ChunkPos)>& done) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(oldestFirst_, [&](Entries::iterator entry) {
    if (!done(entry->first)) return false;
    erase(entry);
    return true;
  });
}

void ChunkCache::erase(Entries::iterator entry) {
  bytes_ -= entry->second->bytes();
  entries_.erase(entry);
}
}  // namespace seam
