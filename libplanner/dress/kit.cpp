#include "libplanner/dress/kit.h"

#include "libplanner/dress/habits.h"

namespace seam::dress {
Kit::Kit(const RolePalette& palette, RolePalette::Exists exists, BlockTable& blocks)
    : palette_(palette), exists_(std::move(exists)), blocks_(blocks) {
  for (std::size_t i = 0; i < forms_.size(); ++i) {
    const std::string_view state = palette.pick(static_cast<Role>(i), exists_);
    if (state.empty()) continue;
    Forms& forms = forms_[i];
    forms.block = blocks.intern(state);
    const BlockId upper = withProperty(blocks, forms.block, "half", "upper");
    if (state.contains("half=lower")) forms.upper = withProperty(blocks, upper, "waterlogged", "false");
    for (std::size_t face = 0; face < forms.clinging.size(); ++face)
      forms.clinging[face] = withProperty(blocks, forms.block, kFaceNames[face], "true");
  }
}

BlockId Kit::swapped(std::string_view state) const {
  const std::string chosen = palette_.swap(state, exists_);
  return chosen.empty() ? BlockId::None : blocks_.intern(chosen);
}
}  // namespace seam::dress
