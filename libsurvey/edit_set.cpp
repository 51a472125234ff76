#include "libsurvey/edit_set.h"

namespace seam {
void EditSet::set(BlockPos pos, BlockId block) {
  if (base_.loaded(pos.column())) open(ChunkPos::of(pos.column()))->set(pos, block);
}

void EditSet::apply(std::span<const BlockWrite> writes) {
  for (const BlockWrite& write : writes) set(write.at, write.block);
}

EditedChunk* EditSet::open(ChunkPos chunk) {
  if (const auto found = chunks_.find(chunk); found != chunks_.end()) return &found->second;
  bool anyLoaded = false;
  forEachColumn(chunk.box(), [&](Column c) { anyLoaded = anyLoaded || base_.loaded(c); });
  return anyLoaded ? &chunks_.try_emplace(chunk, base_, chunk).first->second : nullptr;
}

std::vector<const EditedChunk*> EditSet::chunks() const {
  std::vector<const EditedChunk*> open;
  open.reserve(chunks_.size());
  for (const auto& [at, chunk] : chunks_) open.push_back(&chunk);
  std::ranges::sort(open, {}, &EditedChunk::position);
  return open;
}

void EditSet::forEachChange(const std::function<void(const BlockWrite&)>& visit) const {
  for (const EditedChunk* chunk : chunks()) {
    const Column origin = chunk->position().origin();
    for (const ChangedSection& section : chunk->changedSections()) {
      section.forEachChange([&](std::size_t place, BlockId block) {
        const auto i = static_cast<int>(place);
        visit({{origin.x + i % 16, section.bottom + i / 256, origin.z + i / 16 % 16}, block});
      });
    }
  }
}

const EditedChunk* EditSet::find(Column column) const {
  const auto found = chunks_.find(ChunkPos::of(column));
  return found == chunks_.end() ? nullptr : &found->second;
}

BlockId EditSet::at(BlockPos pos) const {
  const EditedChunk* chunk = find(pos.column());
  return chunk ? chunk->at(pos) : base_.at(pos);
}

int EditSet::top(Column column) const {
  const EditedChunk* chunk = find(column);
  const int below = base_.top(column);
  return chunk ? std::max<int>(below, chunk->top(column)) : below;
}

std::string_view EditSet::biome(BlockPos pos) const {
  const EditedChunk* chunk = find(pos.column());
  return chunk && chunk->biome.covers(pos) ? std::string_view(chunk->biome.name) : base_.biome(pos);
}
}  // namespace seam
