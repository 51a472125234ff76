// A plan stored in its picture, so that two pictures can be compared in the plan's own terms.
#pragma once
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "preview/png_file.h"
#include "preview/scene.h"

namespace seam {
enum class PlanDetail : std::uint8_t {
  Zones,       // cheap enough for every picture
  Everything,  // for goldens
};

inline constexpr std::string_view kZoneLayer = "zone";

/// The names of the layers that hold a value for each column, and of those that list things.
[[nodiscard]] std::vector<std::string_view> columnLayerNames();
[[nodiscard]] std::vector<std::string_view> listLayerNames();

/// One land's plan as chunks. Those of several lands may go in one picture.
[[nodiscard]] std::vector<PngChunk> planChunks(const PlannedLand& planned, PlanDetail detail,
                                               const Workers& workers);

/// Each tile is kTileArea low bytes and, in a wide layer, then as many high ones. A column that the plan
/// leaves as it was holds 0, and a tile of them is left out.
using ColumnLayer = std::map<TilePos, std::string_view>;

/// A layer's packed pieces, still inside the picture; none if it does not carry that layer.
[[nodiscard]] std::vector<std::string_view> layerPieces(const PngFile& picture, std::string_view name);

/// The tiles of a column layer, which point into `storage`. Throws InputError.
[[nodiscard]] ColumnLayer unpackColumns(const PngFile& picture, std::string_view name, Buffer<char>& storage);

struct ListedThing {
  Column at;
  std::string description;
  friend auto operator<=>(const ListedThing&, const ListedThing&) = default;
};

/// The things of a list layer, sorted. Throws InputError.
[[nodiscard]] std::vector<ListedThing> unpackList(const PngFile& picture, std::string_view name);
}  // namespace seam
