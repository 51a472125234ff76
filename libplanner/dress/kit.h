#pragma once
#include "libplanner/dress/role_palette.h"
#include "libsurvey/block_table.h"

namespace seam::dress {
/// A palette's blocks for the chunks of one version. A role that it cannot fill is BlockId::None.
class Kit {
 public:
  Kit(const RolePalette& palette, RolePalette::Exists exists, BlockTable& blocks);

  [[nodiscard]] BlockId operator[](Role role) const { return forms(role).block; }
  /// The top half of a tall plant; None for anything else.
  [[nodiscard]] BlockId upper(Role role) const { return forms(role).upper; }
  /// Clinging to one of the four sides in kFaces.
  [[nodiscard]] BlockId clinging(Role role, std::size_t face) const { return forms(role).clinging[face]; }
  /// Plain stone for that height.
  [[nodiscard]] BlockId rockAt(int y) const { return (*this)[y < 0 ? Role::DeepRock : Role::Rock]; }
  /// For a block that a tree or a ruin names. Slow: remember the answer.
  [[nodiscard]] BlockId swapped(std::string_view state) const;

 private:
  struct Forms {
    BlockId block = BlockId::None;
    BlockId upper = BlockId::None;
    std::array<BlockId, 4> clinging{BlockId::None, BlockId::None, BlockId::None, BlockId::None};
  };
  [[nodiscard]] const Forms& forms(Role role) const { return forms_[static_cast<std::size_t>(role)]; }

  const RolePalette& palette_;
  RolePalette::Exists exists_;
  BlockTable& blocks_;
  std::array<Forms, kRoleNames.size()> forms_;
};
}  // namespace seam::dress
