#pragma once
#include "libplanner/seam/ruins.h"
#include "libplanner/structure/structure.h"

namespace seam {
/// The pieces that a seam's ruins are drawn from. A structure's key is its piece's name.
struct RuinSet {
  std::shared_ptr<BlockTable> blocks;
  std::array<std::vector<Structure>, kRuinFamilyNames.size()> families;
};
}  // namespace seam
