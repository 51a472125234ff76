// The kinds of river forest that a seam varies between, when its config gives a seamMix.
#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libsurvey/grid.h"

namespace seam {
/// Grass, foliage and water, each as 0xRRGGBB.
using ForestColours = std::array<std::uint32_t, 3>;

/// The defaults are the seam's own forest.
struct ForestKind {
  std::string id;
  ForestColours colours{};
  std::string biome;  // tintedBiome(colours)
  // Shares of the trees; the rest are jungle trees.
  double bonsai = 0.05;
  double figs = 0.1;
  double bushes = 0.25;
  // Factors on what the config gives.
  double treeCover = 1;
  double undergrowth = 1;
  double flowers = 1;
  friend bool operator==(const ForestKind&, const ForestKind&) = default;
};

/// The id of a biome that is like the seam's but for its colours. It spells them, for views that know only
/// ids.
[[nodiscard]] std::string tintedBiome(const ForestColours& colours);
/// The reverse; nothing for any other id.
[[nodiscard]] std::optional<ForestColours> coloursOfTintedBiome(std::string_view id);

/// Its layers have the plan's layout.
struct ForestMix {
  /// Whose plants grow in a column. Across a transition, each kind gets columns by its weight.
  [[nodiscard]] const ForestKind& kindAt(Column c) const { return kinds[kind[c]]; }
  /// The biome that a view of the planned blocks shows in a column's cell.
  [[nodiscard]] std::string_view biomeAt(Column c) const { return kindAt(CellPos::of(c).origin()).biome; }
  /// The place of a column's biome cell in `cells`.
  [[nodiscard]] std::size_t cellOf(Column c) const {
    return kind.layout().find(TilePos::of(c)) * kCellsATile +
           static_cast<std::size_t>((c.z & 60) * 4 + (c.x & 60) / 4);
  }

  static constexpr std::size_t kCellsATile = kTileArea / 16;

  std::vector<ForestKind> kinds;
  Grid<std::uint8_t> kind;
  std::vector<ForestColours> cells;  // blended; the outside tile has its share too
  friend bool operator==(const ForestMix&, const ForestMix&) = default;
};
}  // namespace seam
