#pragma once
#include <vector>

#include "libplanner/structure/field.h"
#include "libsurvey/block_view.h"

namespace seam {
/// A world of boxes in air, as a case file has: y runs from 0 to 127 and nothing is unloaded.
class BoxWorld final : public BlockView {
 public:
  struct Fill {
    BlockBox box;
    BlockId block{};
  };

  /// A later box wins.
  BoxWorld(std::vector<Fill> fills, BlockTable& blocks)
      : BlockView(blocks, {0, 127}), fills_(std::move(fills)) {}
  /// A case's `world`. Throws InputError.
  [[nodiscard]] static std::vector<Fill> read(const Field& world, BlockTable& blocks);

  [[nodiscard]] BlockId at(BlockPos pos) const override;
  [[nodiscard]] int top(Column column) const override;

 private:
  std::vector<Fill> fills_;
};
}  // namespace seam
