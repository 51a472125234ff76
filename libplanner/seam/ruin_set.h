#pragma once
#include "libplanner/seam/ruins.h"
#include "libplanner/structure/structure.h"

namespace seam {
struct RuinPiece {
  Structure structure;  // its key is the piece's name
  int weight = 1;
};

/// The pieces that a seam's ruins are drawn from.
struct RuinSet {
  std::shared_ptr<BlockTable> blocks;
  std::array<std::vector<RuinPiece>, kRuinFamilyNames.size()> families;
};
}  // namespace seam
