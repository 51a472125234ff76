#include "libplanner/structure/shapes.h"

#include <cstdlib>

#include "libplanner/structure/template.h"

namespace seam {
namespace {
using Cells = std::vector<BlockPos>;
constexpr IntRange kRadii{1, kPlacementRadius};
constexpr auto kDrawingKeys = std::to_array<std::string_view>({"type", "state", "tags", "write"});

template <class Keep>
Cells cellsOf(const BlockBox& box, Keep keep) {
  Cells cells;
  forEachBlock(box, [&](BlockPos p) {
    if (keep(p)) cells.push_back(p);
  });
  return cells;
}

int readThickness(const Field& element) { return element["thickness"].integer(kRadii, 1); }
bool isHollow(const Field& element) {
  return element["mode"].word(std::to_array<std::string_view>({"solid", "shell"}), 0) == 1;
}

Faces facesNear(BlockPos p, const BlockBox& box, int thickness) {
  const std::array gaps{p.z - box.min.z, box.max.x - p.x, box.max.z - p.z,
                        p.x - box.min.x, p.y - box.min.y, box.max.y - p.y};
  Faces faces = 0;
  for (std::size_t face = 0; face < gaps.size(); ++face) faces |= gaps[face] < thickness ? 1U << face : 0;
  return faces;
}

Cells shell(const Field& element) {
  element.only({"from", "to", "thickness", "faces"}, kDrawingKeys);
  const BlockBox box = readSpan(element);
  const Faces faces = readFaces(element["faces"]);
  const int thickness = readThickness(element);
  return cellsOf(box, [&](BlockPos p) { return (facesNear(p, box, thickness) & faces) != 0; });
}

Cells frame(const Field& element) {
  element.only({"from", "to", "thickness"}, kDrawingKeys);
  const BlockBox box = readSpan(element);
  const int thickness = readThickness(element);
  return cellsOf(box, [&](BlockPos p) {
    const Faces near = facesNear(p, box, thickness);
    constexpr std::array<Faces, 3> kAxes{0b101, 0b1010, 0b110000};
    return std::ranges::count_if(kAxes, [&](Faces axis) { return (near & axis) != 0; }) >= 2;
  });
}

BlockPos partWay(BlockPos from, BlockPos span, int step, int steps) {
  return from + BlockPos{roundedDiv(span.x * step, steps), roundedDiv(span.y * step, steps),
                         roundedDiv(span.z * step, steps)};
}

Cells line(const Field& element) {
  element.only({"from", "to"}, kDrawingKeys);
  const BlockPos from = element["from"].position(Template::kCoordinates);
  const BlockPos span = element["to"].position(Template::kCoordinates) - from;
  const int steps = std::max({1, std::abs(span.x), std::abs(span.y), std::abs(span.z)});
  Cells cells;
  for (int step = 0; step < steps; ++step) {
    forEachBlock(BlockBox::spanning(partWay(from, span, step, steps), partWay(from, span, step + 1, steps)),
                 [&](BlockPos p) { cells.push_back(p); });
  }
  return cells;
}

Cells staircase(const Field& element) {
  element.only({"from", "to", "width", "facing"}, kDrawingKeys);
  const BlockPos from = element["from"].position(Template::kCoordinates);
  const BlockPos span = element["to"].position(Template::kCoordinates) - from;
  if ((span.x == 0) == (span.z == 0))
    element["to"].expected("a point apart from `from` along x or z, but not both");
  const int width = element["width"].integer({1, 2 * kPlacementRadius + 1}, 1);
  const int steps = std::abs(span.x + span.z);
  Cells cells;
  for (int step = 0; step <= steps; ++step) {
    for (int side = -width / 2; side < width - width / 2; ++side) {
      cells.push_back(partWay(from, span, step, steps) +
                      (span.x == 0 ? BlockPos{side, 0, 0} : BlockPos{0, 0, side}));
    }
  }
  return cells;
}

/// Whether the offset is in the hollow that a wall of this thickness leaves.
bool inHollow(BlockPos offset, BlockPos radii, BlockPos wall) {
  const BlockPos inner = radii - wall;
  return inner.x > 0 && inner.y > 0 && inner.z > 0 && inEllipsoid(offset, inner);
}

Cells cylinder(const Field& element) {
  element.only({"base", "radius", "height", "axis", "mode", "thickness", "caps"}, kDrawingKeys);
  const BlockPos base = element["base"].position(Template::kCoordinates);
  const Field radius = element["radius"];
  const std::vector<Field> given = radius.isList() ? radius.items(2, 2) : std::vector{radius};
  const BlockPos radii{given.front().integer(kRadii), 1, given.back().integer(kRadii)};
  const int height = element["height"].integer({1, Template::kCoordinates.max});
  const std::size_t axis = element["axis"].word(std::to_array<std::string_view>({"x", "y", "z"}), 1);
  const int thickness = readThickness(element);
  const bool hollow = isHollow(element);
  IntRange open{0, height - 1};
  for (const Field& cap : element["caps"].items(0, 2)) {
    const bool top = cap.word(std::to_array<std::string_view>({"bottom", "top"})) == 1;
    (top ? open.max : open.min) = top ? height - 1 - thickness : thickness;
  }
  Cells cells = cellsOf({{-radii.x, 0, -radii.z}, {radii.x, height - 1, radii.z}}, [&](BlockPos p) {
    const BlockPos across{p.x, 0, p.z};
    return inEllipsoid(across, radii) && !(hollow && open.min <= p.y && p.y <= open.max &&
                                           inHollow(across, radii, {thickness, 0, thickness}));
  });
  for (BlockPos& p : cells)
    p = base + (axis == 0 ? BlockPos{p.y, p.x, p.z} : axis == 1 ? p : BlockPos{p.x, p.z, p.y});
  return cells;
}

Cells ellipsoid(const Field& element) {
  element.only({"center", "radius", "mode", "thickness"}, kDrawingKeys);
  const BlockPos centre = element["center"].position(Template::kCoordinates);
  const Field radius = element["radius"];
  const int all = radius.isNumber() ? radius.integer(kRadii) : 0;
  const BlockPos radii = all > 0 ? BlockPos{all, all, all} : radius.position(kRadii);
  const int wall = readThickness(element);
  const bool hollow = isHollow(element);
  return cellsOf({centre - radii, centre + radii}, [&](BlockPos p) {
    return inEllipsoid(p - centre, radii) && !(hollow && inHollow(p - centre, radii, {wall, wall, wall}));
  });
}
}  // namespace

bool inEllipsoid(BlockPos offset, BlockPos radii) {
  const auto square = [](int value) { return std::int64_t{value} * value; };
  const std::int64_t x = square(radii.x);
  const std::int64_t y = square(radii.y);
  const std::int64_t z = square(radii.z);
  return square(offset.x) * y * z + square(offset.y) * x * z + square(offset.z) * x * y <= x * y * z;
}

BlockBox readSpan(const Field& element) {
  const BlockBox box = BlockBox::spanning(element["from"].position(Template::kCoordinates),
                                          element["to"].position(Template::kCoordinates));
  if (std::max(box.footprint().width(), box.footprint().depth()) > 2 * kPlacementRadius + 1) {
    element.fail("it is wider than a structure can be", "keep x and z within 32 of the origin");
  }
  return box;
}

Cells readShape(std::string_view type, const Field& element) {
  if (type == "shell") return shell(element);
  if (type == "frame") return frame(element);
  if (type == "line") return line(element);
  if (type == "staircase") return staircase(element);
  if (type == "cylinder") return cylinder(element);
  if (type == "ellipsoid") return ellipsoid(element);
  if (type == "block") {
    element.only({"pos"}, kDrawingKeys);
    return {element["pos"].position(Template::kCoordinates)};
  }
  element.only({"from", "to"}, kDrawingKeys);
  return cellsOf(readSpan(element), [](BlockPos) { return true; });
}
}  // namespace seam
