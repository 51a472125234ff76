#include "libsurvey/edit_set.h"

namespace seam {
namespace {
std::size_t withinChunk(Column c) { return static_cast<std::size_t>((c.z & 15) * 16 + (c.x & 15)); }
std::size_t withinSection(BlockPos p) {
  return static_cast<std::size_t>(p.y & 15) * 256 + withinChunk(p.column());
}
}  // namespace

void EditSet::set(BlockPos pos, BlockId block) {
  if (!heights().contains(pos.y) || !base_.loaded(pos.column())) return;
  Chunk& chunk = chunks_[ChunkPos::of(pos.column())];
  if (chunk.sections.empty()) {
    chunk.tops.fill(kNoHeight);
    chunk.sections.resize(sectionNumber(heights().max) + 1);
  }
  std::unique_ptr<Section>& section = chunk.sections[sectionNumber(pos.y)];
  if (!section) {
    section = std::make_unique<Section>();
    section->fill(BlockId::None);
  }
  (*section)[withinSection(pos)] = block;
  Height& top = chunk.tops[withinChunk(pos.column())];
  top = std::max(top, static_cast<Height>(pos.y));
}

void EditSet::apply(std::span<const BlockWrite> writes) {
  for (const BlockWrite& write : writes) set(write.at, write.block);
}

void EditSet::forEachChange(const std::function<void(const BlockWrite&)>& visit) const {
  std::vector<ChunkPos> order;
  order.reserve(chunks_.size());
  for (const auto& [at, chunk] : chunks_) order.push_back(at);
  std::ranges::sort(order);
  for (const ChunkPos at : order) {
    const Chunk& chunk = chunks_.at(at);
    for (int y = heights().min; y <= heights().max; ++y) {
      const Section* section = chunk.sections[sectionNumber(y)].get();
      if (section == nullptr) continue;
      forEachColumn(at.box(), [&](Column c) {
        const BlockPos pos{c.x, y, c.z};
        const BlockId block = (*section)[withinSection(pos)];
        if (block != BlockId::None && block != base_.at(pos)) visit({pos, block});
      });
    }
  }
}

BlockId EditSet::at(BlockPos pos) const {
  const auto chunk = chunks_.find(ChunkPos::of(pos.column()));
  if (chunk == chunks_.end() || !heights().contains(pos.y)) return base_.at(pos);
  const Section* section = chunk->second.sections[sectionNumber(pos.y)].get();
  const BlockId block = section == nullptr ? BlockId::None : (*section)[withinSection(pos)];
  return block == BlockId::None ? base_.at(pos) : block;
}

int EditSet::top(Column column) const {
  const auto chunk = chunks_.find(ChunkPos::of(column));
  const int below = base_.top(column);
  return chunk == chunks_.end() ? below : std::max<int>(below, chunk->second.tops[withinChunk(column)]);
}
}  // namespace seam
