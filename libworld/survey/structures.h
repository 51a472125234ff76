// Tells the blocks of generated structures from all else that was built.
#pragma once
#include <string>
#include <vector>

#include "libworld/survey/findings.h"

namespace seam {
struct Piece {
  BlockBox box;    // as recorded, and high enough to hold its blocks
  int blocks = 0;  // the built ones
};

struct FoundStructure {
  std::string name;
  std::vector<Piece> pieces;  // those in the chunks that were read
  bool underground = false;   // it is of a kind that the generator buries
  bool whole = true;          // no piece lies in chunks that were not read
  bool filled = false;        // it has a container with something in it
};

/// Whether the generator buries structures of this name.
[[nodiscard]] bool isUnderground(std::string_view name);

/// The structures in `findings.starts`. Takes their blocks out of the findings' cells.
[[nodiscard]] std::vector<FoundStructure> claimStructures(Findings& findings);
}  // namespace seam
