#pragma once
#include "libsurvey/block_view.h"

namespace seam {
/// A section read block by block, for a view whose section() gives none.
[[nodiscard]] inline SectionBlocks copyOfSection(const BlockView& view, ChunkPos chunk, int bottom) {
  SectionBlocks copy{};
  forEachColumn(chunk.box(), [&](Column c) {
    const int highest = std::min(bottom + 15, view.top(c));
    for (BlockPos pos{c.x, bottom, c.z}; pos.y <= highest; ++pos.y) copy[withinSection(pos)] = view.at(pos);
  });
  return copy;
}
}  // namespace seam
