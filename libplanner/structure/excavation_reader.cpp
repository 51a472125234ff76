#include "libplanner/structure/excavation_reader.h"

#include <charconv>

#include "libplanner/structure/shapes.h"

namespace seam {
namespace {
constexpr IntRange kSurfaceOffsets{-32, 32};
constexpr IntRange kVolumeRadii{1, 16};

Excavation::Bound readBound(const Field& field) {
  if (field.isTable()) {
    field.only({"surface", "offset"});
    const bool fromSurface = field["surface"].flag();
    return {fromSurface, field["offset"].integer(fromSurface ? kSurfaceOffsets : kLocalCoordinates, 0)};
  }
  if (!field.isText()) return {false, field.integer(kLocalCoordinates, 0)};
  std::string text = field.text();
  std::erase(text, ' ');
  if (text == "surface") return {true, 0};
  int size = -1;
  const char* end = text.data() + text.size();
  constexpr std::size_t kPrefix = std::string_view("surface-").size();
  if (!(text.starts_with("surface-") || text.starts_with("surface+")) ||
      std::from_chars(text.data() + kPrefix, end, size).ptr != end || size < 0 ||
      size > kSurfaceOffsets.max) {
    field.expected(R"(a number, "surface", or "surface-32" to "surface+32")");
  }
  return {true, text[kPrefix - 1] == '-' ? -size : size};
}

Excavation::Extrusion readExtrusion(const Field& table, FootprintReader& footprints) {
  table.apart("vertical", {"from", "to"});
  table["vertical"].only({"from", "to"});
  const Field bounds = table["vertical"] ? table["vertical"] : table;
  return {footprints.read(table["footprint"], Footprint::Source::BaseBounds), readBound(bounds["from"]),
          readBound(bounds["to"])};
}

Excavation::Cells readVoxels(const Field& list) {
  Excavation::Cells cells;
  for (const Field& cell : list.items(1, kMaxMaskCells)) cells.push_back(cell.position(kLocalCoordinates));
  return cells;
}

Excavation::Cells readRound(const Field& volume, bool cylinder) {
  cylinder ? volume.only({"shape", "center", "radius", "height"}) : volume.only({"shape", "center", "radii"});
  const BlockPos centre = volume["center"].position(kLocalCoordinates, BlockPos{});
  const int radius = cylinder ? volume["radius"].integer(kVolumeRadii) : 0;
  const BlockPos radii = cylinder ? BlockPos{radius, 1, radius} : volume["radii"].position(kVolumeRadii);
  const IntRange rise =
      cylinder ? IntRange{0, volume["height"].integer({1, 32}) - 1} : IntRange{-radii.y, radii.y};
  Excavation::Cells cells;
  forEachBlock({{-radii.x, rise.min, -radii.z}, {radii.x, rise.max, radii.z}}, [&](BlockPos p) {
    if (inEllipsoid({p.x, cylinder ? 0 : p.y, p.z}, radii)) cells.push_back(centre + p);
  });
  return cells;
}

Excavation::Volume readVolume(const Field& volume, const Field& masks, FootprintReader& footprints) {
  constexpr auto kShapes =
      std::to_array<std::string_view>({"footprint", "box", "cylinder", "ellipsoid", "authored"});
  const std::string_view shape = kShapes[volume["shape"].word(kShapes, 0)];
  if (shape == "footprint") {
    volume.only({"shape", "footprint", "from", "to", "vertical"});
    return readExtrusion(volume, footprints);
  }
  if (shape == "box") {
    volume.only({"shape", "min", "max"});
    return volume.box(kLocalCoordinates);
  }
  if (shape != "authored") return readRound(volume, shape == "cylinder");
  volume.only({"shape", "cells", "name"});
  volume.apart("cells", {"name"});
  if (volume["cells"]) return readVoxels(volume["cells"]);
  if (!volume["name"]) return Excavation::ClearanceMarkers{};
  if (!masks[volume["name"].text()]) volume["name"].expected("a name from excavation.masks");
  return readVoxels(masks[volume["name"].text()]);
}
}  // namespace

Excavation readExcavation(const Field& table, FootprintReader& footprints, BlockTable& blocks) {
  table.only({"footprint", "vertical", "from", "to", "shape", "volumes", "masks", "result", "replace",
              "fluids", "maxBlocks"});
  table.apart("volumes", {"footprint", "vertical", "from", "to", "shape"});
  std::ignore = table["result"].word(std::to_array<std::string_view>({"air"}), 0);
  std::ignore = table["shape"].word(std::to_array<std::string_view>({"footprint"}), 0);
  for (const Field& mask : table["masks"].members(64)) readVoxels(mask);
  Excavation excavation{{}, readClearing(table, BlockTag::OrdinaryTerrain, "drain", blocks)};
  if (!table["volumes"]) excavation.volumes.emplace_back(readExtrusion(table, footprints));
  for (const Field& volume : table["volumes"].items(table["volumes"] ? 1 : 0, 16)) {
    excavation.volumes.push_back(readVolume(volume, table["masks"], footprints));
  }
  return excavation;
}
}  // namespace seam
