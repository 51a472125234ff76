#pragma once
#include <string>

#include "libplanner/structure/placement_case.h"

namespace seam::test {
/// JSON from a shorthand in which keys and one-word strings need no quotes: {mode:fit,at:[0,1,2]}.
/// Other strings go in single quotes.
[[nodiscard]] std::string longhand(std::string_view shorthand);

/// A case on flat stone whose surface is at y 64, in that shorthand. The palette has floor (oak planks),
/// gold, stair (facing north), chest, and road (cobblestone, tagged road).
struct Sketch {
  std::string terrain;
  std::string boxes;  // more of the world: "[x0,y0,z0,x1,y1,z1] block", apart by ';'
  std::string more;   // other keys of the case
  std::string elements = "{type:fill,from:[0,0,0],to:[2,0,0],state:floor}";
  std::string templateMore;
};

class Trial {
 public:
  explicit Trial(const Sketch& sketch);

  /// "accepted", or the reason.
  [[nodiscard]] std::string outcome() const;
  /// The state written there, without "minecraft:"; "" if none is.
  [[nodiscard]] std::string written(BlockPos at) const;
  [[nodiscard]] int count(std::string_view block) const;
  [[nodiscard]] std::string detail(std::string_view key) const;

  BlockTable blocks;
  PlacementCase declared;
  Placement placement;
};
}  // namespace seam::test
