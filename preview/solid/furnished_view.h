#pragma once
#include <vector>

#include "libsurvey/block_view.h"
#include "libsurvey/grid.h"

namespace seam {
/// A view with some blocks set into it. An EditSet would copy every section that one of them touches.
class FurnishedView final : public BlockView {
 public:
  /// `below` must outlive this, and be loaded only within `layout`.
  FurnishedView(const BlockView& below, SharedLayout layout)
      : BlockView(below.blocks(), below.heights()), below_(below), numbers_(std::move(layout), 0) {}

  /// One outside the heights, or in land that is not loaded, is dropped.
  void set(BlockPos pos, BlockId block) {
    if (!heights().contains(pos.y)) return;
    std::uint32_t& number = numbers_[pos.column()];
    if (number == 0) {
      if (!below_.loaded(pos.column())) return;
      number = static_cast<std::uint32_t>(stacks_.size());
      stacks_.push_back({.low = pos.y});
    }
    auto& [low, top, blocks] = stacks_[number];
    blocks.insert(blocks.begin(), static_cast<std::size_t>(std::max(low - pos.y, 0)), BlockId::None);
    low = std::min(low, pos.y);
    const auto index = static_cast<std::size_t>(pos.y - low);
    blocks.resize(std::max(blocks.size(), index + 1), BlockId::None);
    blocks[index] = block;
    if (block != BlockId::Air) top = std::max(top, pos.y);
  }

  [[nodiscard]] BlockId at(BlockPos pos) const override {
    const Stack& stack = stacks_[numbers_[pos.column()]];
    const auto index = static_cast<std::size_t>(pos.y - stack.low);
    const bool isSet = index < stack.blocks.size() && stack.blocks[index] != BlockId::None;
    return isSet ? stack.blocks[index] : below_.at(pos);
  }
  [[nodiscard]] int top(Column column) const override {
    return std::max(below_.top(column), stacks_[numbers_[column]].top);
  }
  [[nodiscard]] std::string_view biome(BlockPos pos) const override { return below_.biome(pos); }

 private:
  struct Stack {
    int low = 0;
    int top = kNoHeight;
    std::vector<BlockId> blocks;  // from `low` up; None where nothing is set
  };

  const BlockView& below_;
  Grid<std::uint32_t> numbers_;
  std::vector<Stack> stacks_{1};  // the first stays empty
};
}  // namespace seam
