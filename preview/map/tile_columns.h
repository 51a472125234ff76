#pragma once
#include <array>

#include "libplanner/seam/plan.h"
#include "libsurvey/vector_target.h"

namespace seam {
/// A tile's values and those round it, so that loops over neighbours need no checks.
template <class T>
class Patch {
 public:
  static constexpr int kHalo = 12;
  static constexpr int kSpan = kTileSide + 2 * kHalo;

  /// Points at the tile's first column. Both x and z may run kHalo past the tile.
  [[nodiscard]] T* row(int z) { return &values[(z + kHalo) * kSpan + kHalo]; }
  [[nodiscard]] const T* row(int z) const { return &values[(z + kHalo) * kSpan + kHalo]; }

  std::array<T, static_cast<std::size_t>(kSpan) * kSpan> values;
};

inline constexpr int kPatchSpan = Patch<Height>::kSpan;

/// A value for each column of a tile, [z][x].
template <class T>
using PerColumn = std::array<T, kTileArea>;

/// What a map needs to know of one tile, before or after the plan.
struct TileColumns {
  /// With no plan, the land as it was surveyed.
  TileColumns(const Land& land, const Plan* plan, TilePos tile, bool withLeaves, VectorTarget target);

  TilePos at;
  Patch<Keep> keep;
  Patch<Traits> traits;
  // Where the land is not generated these carry on from the nearest that is, so that its edge is no cliff.
  Patch<Height> ground;
  Patch<Height> surface;  // the water, or else the ground
  Patch<Height> top;      // the land's own leaves, or else the surface
};
}  // namespace seam
