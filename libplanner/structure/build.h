// One throw of a template's dice: its chances, variants and processors resolved into blocks.
#pragma once
#include <vector>

#include "libplanner/structure/template.h"

namespace seam {
struct BuiltCell {
  BlockPos at;
  BlockId block{};
  StateId state = kNoState;  // kNoState once a processor has removed it
  Tags tags = 0;             // its palette state's and its elements'
  std::uint8_t variant = 0;
  std::uint8_t turn = 0;  // the index of its instance's
};

/// In the template's own frame.
struct BuiltTemplate {
  std::vector<BuiltCell> cells;
  std::vector<const Marker*> markers;
  bool conflict = false;  // a deposit whose onConflict is "error" met a cell
};

[[nodiscard]] BuiltTemplate buildTemplate(const Template& source, Dice dice, BlockTable& blocks);

/// Gives the cell a state, and draws its block.
void paintCell(BuiltCell& cell, StateId state, const Template& source, Dice dice, BlockTable& blocks);
}  // namespace seam
