#include "libplanner/structure/marker_reader.h"

namespace seam {
Marker readMarker(const Field& element) {
  // In the order of Marker::Role.
  constexpr auto kTerrainMarkers =
      std::to_array<std::string_view>({"terrain_support", "terrain_clearance", "terrain_ignore",
                                       "terrain_conform", "terrain_conform_exclude", "terrain_blend"});
  element.only({"type", "pos", "name", "value"});
  const Field value = element["value"];
  Marker marker{.at = element["pos"].position(Template::kCoordinates),
                .name = element["name"].text(),
                .value = value.json()};
  if (marker.name.starts_with("terrain_")) {
    marker.role = static_cast<Marker::Role>(element["name"].word(kTerrainMarkers));
  } else if (marker.name == "connector") {
    marker.role = Marker::Role::Connector;
    marker.pool = value["pool"].text();
    marker.facing = kFaceSteps[static_cast<std::size_t>(readFacing(value["facing"]))];
  } else if (marker.name == "tile_data" || marker.name == "data") {
    marker.role = Marker::Role::Data;
  }
  return marker;
}

Marker readLoot(const Field& element) {
  constexpr std::size_t kMostEntries = 256;
  element.only({"type", "pos", "key", "items", "pools", "table", "slots", "existing", "overflow"});
  element.apart("items", {"pools", "table"});
  element.apart("pools", {"table"});
  if (!element["items"]) {
    if (!element["pools"] && !element["table"]) element.fail("it has no loot", "give items, pools or table");
    std::ignore = element["key"].text();
  }
  for (const Field& item : element["items"].items(0, kMostEntries)) item.only({"slot", "stack"});
  for (const Field& pool : element["pools"].items(0, kMostEntries)) pool.only({"key", "rolls", "entries"});
  if (const Field slots = element["slots"]; !slots.isList()) {
    std::ignore = slots.word(std::to_array<std::string_view>({"random_empty", "ordered_empty"}), 0);
  }
  std::ignore =
      element["existing"].word(std::to_array<std::string_view>({"require_empty", "preserve", "replace"}), 0);
  std::ignore = element["overflow"].word(std::to_array<std::string_view>({"discard", "reject"}), 0);
  return {.role = Marker::Role::Loot,
          .at = element["pos"].position(Template::kCoordinates),
          .name = "loot",
          .value = element.json()};
}
}  // namespace seam
