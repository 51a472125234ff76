// The placement engine: one structure, one place, all of its writes or none.
#pragma once
#include <optional>
#include <variant>

#include "libplanner/structure/reason.h"
#include "libplanner/structure/site.h"
#include "libplanner/structure/structure.h"

namespace seam {
/// One entry of the `details` table. Text points into static storage or the Structure.
struct Detail {
  using Value = std::variant<int, double, std::string_view, BlockPos, BlockBox>;
  std::string_view key;
  Value value;
};

/// A marker, a loot element or a block entity's data, where it ended up.
struct PlacedMarker {
  std::string name;
  BlockPos at;
  std::string value;  // JSON
  std::string pool;   // a connector's; empty for the rest
  BlockPos facing;
  friend bool operator==(const PlacedMarker&, const PlacedMarker&) = default;
};

struct Placement {
  std::optional<Reason> rejection;
  BlockPos origin;  // of the template, before any conform movement
  BlockPos rejectedAt;
  Turn turn;
  std::vector<Detail> details;

  // Empty when rejected.
  std::vector<BlockWrite> writes;  // one a position
  std::vector<Column> footprint;   // the columns with blocks of the structure itself
  std::vector<PlacedMarker> markers;
  BlockBox bounds;  // of the writes

  [[nodiscard]] bool accepted() const { return !rejection; }
};

struct PlacementRequest {
  BlockPos at;
  Turn turn;
  Dice dice;  // for the template's chances and variants, and weighted materials
  Site site;
};

/// Reads the world and changes nothing. The structure must have been read with the world's BlockTable.
[[nodiscard]] Placement planPlacement(const Structure& structure, const BlockView& world,
                                      const PlacementRequest& request);

/// A placement that was turned down before it was planned.
[[nodiscard]] inline Placement rejectedPlacement(Reason reason, BlockPos at) {
  return {.rejection = reason, .origin = at, .rejectedAt = at};
}
}  // namespace seam
